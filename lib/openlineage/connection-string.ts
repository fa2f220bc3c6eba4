/** What a connection string says about where the data is. */
export interface Connection {
  scheme: string;
  /** Each with its port, if one was given. */
  hosts: string[];
  database: string | null;
  schema?: string;
}

const SCHEMES: Record<string, string> = {
  postgresql: 'postgres',
  pgsql: 'postgres',
  sqlserver: 'mssql',
  mariadb: 'mysql',
  ibm_db_sa: 'db2',
  teradatasql: 'teradata',
  ch: 'clickhouse',
};
const DATABASES = /^(postgres|mysql|mssql|oracle|redshift|db2|teradata|snowflake|clickhouse|vertica|trino|databricks)$/;
const ODBC_DRIVERS: [RegExp, string][] = [
  [/sql ?server|sqlncli|msoledbsql|sqloledb|freetds/i, 'mssql'],
  [/redshift/i, 'redshift'],
  [/postgres/i, 'postgres'],
  [/mysql|mariadb/i, 'mysql'],
  [/snowflake/i, 'snowflake'],
  [/oracle/i, 'oracle'],
  [/db2/i, 'db2'],
  [/teradata/i, 'teradata'],
];

const URL_FORM = /^(jdbc:)?(?:jtds:)?([a-z]\w*)(?:\+\w+|:(?:loadbalance|replication|aurora|iam))?:\/\/([^/?;]*)(.*)$/is;

function settingsIn(text: string): (...keys: string[]) => string | undefined {
  const pairs = text.matchAll(
    /(?:^|[;?&(:/]|,(?=\w+=))\s*([a-z][\w ]{0,40}?)\s*=\s*(\{[^}]*\}|(?:[^;&(),]|,(?!\w+=))*)/gi,
  );
  const settings = new Map(
    Array.from(pairs, ([, key = '', value = '']) => [key.toLowerCase(), value.replace(/^\{|\}$/g, '').trim()]),
  );
  return (...keys) => keys.map((key) => settings.get(key)).find(Boolean);
}

const DATABASE_KEYS = ['databasename', 'database', 'initial catalog', 'dbname', 'db', 'service_name', 'sid'];

const withPort = (host: string, port: string | undefined): string =>
  port && !/:\d+$/.test(host) ? `${host}:${port}` : host;

/** A search path of several does not say which of them holds a table. */
function schemaIn(setting: ReturnType<typeof settingsIn>): string | undefined {
  const schema = setting('schema', 'currentschema');
  return schema?.includes(',') ? undefined : schema;
}

function readUrl(text: string): Connection | undefined {
  const [, jdbc, sent = '', authority = '', rest = ''] = URL_FORM.exec(text) ?? [];
  const scheme = SCHEMES[sent.toLowerCase()] ?? sent.toLowerCase();
  if (!sent || !(jdbc || DATABASES.test(scheme))) return undefined;
  const setting = settingsIn(rest);
  const host = authority || setting('servername', 'host');
  if (!host) return undefined;
  const instance = setting('instancename', 'instance');
  return {
    scheme,
    hosts: host
      .split(',')
      .map((one) => withPort(one + (instance ? `\\${instance}` : ''), setting('portnumber', 'port'))),
    database: /^\/([^/?;:=]+)(?:$|[/?;:])/.exec(rest)?.[1] ?? setting(...DATABASE_KEYS) ?? null,
    schema: schemaIn(setting),
  };
}

/** `@host:1521:SID`, `@//host:1521/service` or a descriptor in brackets. */
function readOracle(text: string): Connection | undefined {
  const address = /^(?:jdbc:)?oracle:(?:thin|oci8?):@(?:tcps?:)?(?:\/\/)?(.+)$/is.exec(text)?.[1];
  if (!address) return undefined;
  const setting = settingsIn(address);
  const [, host, database] = address.startsWith('(')
    ? [null, withPort(setting('host') ?? '', setting('port')), setting(...DATABASE_KEYS)]
    : (/^([^:/?]+(?::\d+)?)(?:[:/]([^?]+))?/.exec(address) ?? []);
  return host ? { scheme: 'oracle', hosts: [host], database: database ?? null } : undefined;
}

function readOdbc(text: string): Connection | undefined {
  if (!text.includes('=')) return undefined;
  const setting = settingsIn(text.replace(/^(jdbc:)?odbc:(\/\/)?/i, ''));
  const server = setting('server', 'data source', 'servername', 'hostname', 'host', 'dbcname');
  // Without a driver, only SQL Server's own words tell which system it is.
  const driver =
    setting('driver', 'provider') ?? (setting('initial catalog') || /^tcp:/i.test(server ?? '') ? 'sqlserver' : '');
  const scheme = ODBC_DRIVERS.find(([pattern]) => pattern.test(driver))?.[1];
  if (!scheme || !server) return undefined;
  const host = server.replace(/^tcp:/i, '').replace(/\s*,\s*(\d+)$/, ':$1');
  return {
    scheme,
    hosts: [withPort(host, setting('port'))],
    database: setting(...DATABASE_KEYS) ?? null,
    schema: schemaIn(setting),
  };
}

/** libpq's `host=db dbname=shop`. */
function readKeywords(text: string): Connection | undefined {
  if (!/^\w+=\S*( \w+=\S*)+$/.test(text) || !/\bdbname=/.test(text)) return undefined;
  return readOdbc(`driver=postgres;${text.replaceAll(' ', ';')}`);
}

/** Reads a database's URL, or a JDBC, SQLAlchemy, ODBC or libpq string, from which the secrets have been taken. */
export function readConnectionString(text: string): Connection | undefined {
  return readOracle(text) ?? readUrl(text) ?? readKeywords(text) ?? readOdbc(text);
}
