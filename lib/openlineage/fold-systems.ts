import { sortedSet } from '@/lib/base/collections';
import { oncePerText } from '@/lib/base/memo';
import { readConnectionString } from './connection-string';
import { canonicalName, canonicalNamespace, type Name, schemeOf } from './naming';

/** The other ways to write one service's address. */
const ADDRESSES: [RegExp, string][] = [
  [/^(?:snowflake|https):\/\/(.+?)(?:\.privatelink)?\.snowflakecomputing\.com(?::443)?$/i, 'snowflake://$1'],
  [/^redshift:\/\/([^.]+)\.[^.]+\.([^.]+)\.redshift\.amazonaws\.com\b/, 'redshift://$1.$2'],
  [/^(?:databricks|unitycatalog):\/\/(?:https:\/\/)?([^/]*?)(?::443)?$/, 'unitycatalog://$1'],
  [/^unity-catalog$/, 'unitycatalog://'],
  [/^(?:abfs|wasb)s?:\/\/([^@/]+@[^./]+)(?:\.(?:dfs|blob)\.core\.windows\.net)?$/, 'abfss://$1.dfs.core.windows.net'],
  [/^https:\/\/([^/]+)\.s3(?:[.-][a-z0-9-]+)?\.amazonaws\.com$/, 's3://$1'],
  [/^gcs:\/\//, 'gs://'],
  [/^bigquery:(?:\/\/)?$/, 'bigquery'],
];

/** How many parts a table's full name has, where the first is the database. */
const NAME_PARTS: Record<string, number> = { mysql: 2, clickhouse: 2, teradata: 2, hive2: 2, databricks: 0 };

/** These systems fold a name that is not quoted. */
const UPPER_CASE = /^(oracle|db2)$/;
const LOWER_CASE = /^(unitycatalog|hive2?|spark|trino|presto|awsathena|redshift)$/;
/** These keep a name's case and ignore it. */
const ANY_CASE = /^(mssql|duckdb|teradata)$/;
const ANY_CASE_COLUMNS = /^(bigquery|mysql)$/;

const systemOf = (namespace: string): string => schemeOf(namespace) ?? namespace;

function brokersOf(namespace: string): string[] {
  const list = /^kafka:\/\/(.+)$/s.exec(namespace)?.[1]?.split(/[,;]/) ?? [];
  const hosts = list.map((one) => one.trim().replace(/^\w+:\/\/|:-1$/g, '')).filter(Boolean);
  return sortedSet(hosts.map((host) => canonicalNamespace(`kafka://${host}`)));
}

const hostList = (scheme: string, namespaces: string[]): string =>
  `${scheme}://${sortedSet(namespaces.map((one) => one.slice(scheme.length + 3))).join()}`;

interface Address {
  namespace: string;
  database: string | null;
  schema: string | null;
  parts: number;
}

const foldAddress = oncePerText(2 ** 16, (sent): Address => {
  const { scheme = '', hosts = [], database = null, schema = null } = readConnectionString(sent) ?? {};
  const brokers = brokersOf(sent.replace(/^kafka:/i, 'kafka:'));
  const listed = hosts.map((host) => canonicalNamespace(`${scheme}://${host}`));
  const plain =
    brokers.length > 0 ? hostList('kafka', brokers) : scheme ? hostList(scheme, listed) : canonicalNamespace(sent);
  const [pattern, replacement] = ADDRESSES.find(([one]) => one.test(plain)) ?? [];
  const namespace = pattern && replacement ? canonicalNamespace(plain.replace(pattern, replacement)) : plain;
  return { namespace, database, schema, parts: NAME_PARTS[scheme] ?? 3 };
});

/** The one namespace of a system, however its address was written. */
export function foldNamespace(sent: string): string {
  return foldAddress(sent).namespace;
}

function foldCase(system: string, name: string): string {
  if (LOWER_CASE.test(system)) return name.replace(/[`"]/g, '').toLowerCase();
  if (!UPPER_CASE.test(system)) return system === 'mssql' ? name.replace(/\[([^\].]+)\]/g, '$1') : name;
  return name.replace(
    /"([A-Z][A-Z0-9_$#]*)"|("[^"]*")|[^"]+/g,
    (part, plain, quoted) => plain ?? quoted ?? part.toUpperCase(),
  );
}

/** A name in its system's one namespace. A connection's database and schema go before a name that lacks them. */
export function foldSystem(sent: Name): Name {
  const { namespace, database, schema, parts } = foldAddress(sent.namespace);
  // BigQuery's legacy spelling is `project:dataset.table`.
  const table = namespace === 'bigquery' ? sent.name.replace(/^([^.:]+):/, '$1.') : sent.name;
  const name = schema && !table.includes('.') ? `${schema}.${table}` : table;
  const lacks =
    database && name.split('.').length < parts && !name.toLowerCase().startsWith(`${database.toLowerCase()}.`);
  return canonicalName({ namespace, name: foldCase(systemOf(namespace), lacks ? `${database}.${name}` : name) });
}

/** Names that nobody need have sent, and that tie this one to its other spellings. */
export function impliedAliases({ namespace, name }: Name): Name[] {
  if (ANY_CASE.test(systemOf(namespace)) && name !== name.toLowerCase())
    return [{ namespace, name: name.toLowerCase() }];
  // Lists that share a broker are one cluster.
  const brokers = brokersOf(namespace);
  const shared = brokers.length > 1 ? brokers.filter((one) => !/\/\/(localhost|127\.0\.0\.1):/.test(one)) : [];
  return shared.map((one) => ({ namespace: one, name }));
}

export function ignoresCaseOfColumns(namespace: string): boolean {
  return [UPPER_CASE, LOWER_CASE, ANY_CASE, ANY_CASE_COLUMNS].some((systems) => systems.test(systemOf(namespace)));
}

/** Spark names no workspace for a Unity Catalog table, and a dbt manifest no host at all. */
export function lacksHost(namespace: string): boolean {
  return /^[a-z][a-z0-9+.-]*:\/\/$/.test(namespace);
}
