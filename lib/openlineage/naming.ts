import { z } from 'zod';
import { oncePerText } from '@/lib/base/memo';
import { withoutSecrets } from './secrets';
import { storable } from './text';

export const nameSchema = z.object({
  namespace: z.string(),
  name: z.string(),
  environment: z.string().nullish().describe('Left out for production'),
});
export type Name = z.infer<typeof nameSchema>;

const SCHEME_ALIASES = new Map([
  ['s3a', 's3'],
  ['s3n', 's3'],
  ['postgresql', 'postgres'],
]);
const OBJECT_STORES = new Set(['s3', 'gs', 'abfs', 'abfss', 'wasb', 'wasbs']);
const DEFAULT_PORTS = new Map(
  Object.entries({
    postgres: 5432,
    mysql: 3306,
    mariadb: 3306,
    mssql: 1433,
    sqlserver: 1433,
    oracle: 1521,
    redshift: 5439,
    db2: 50000,
    teradata: 1025,
    cassandra: 9042,
    mongodb: 27017,
    kafka: 9092,
    hive: 9083,
  }),
);
/** By convention these are written without their default port, where databases are written with it. */
const IMPLIED_PORTS = new Map(Object.entries({ http: 80, https: 443, ftp: 21, sftp: 22 }));

const ADDRESS = /^([a-z][a-z0-9+.-]*):\/\/([^/]*)(.*)$/is;
const SNOWFLAKE_PART = /"(?:[^"]|"")*"|[^."]+|./gs;

function withoutEndSlashes(path: string, start: boolean): string {
  let from = 0;
  let to = path.length;
  while (start && path[from] === '/') from++;
  while (to > from && path[to - 1] === '/') to--;
  return path.slice(from, to);
}

function canonicalHost(scheme: string, host: string): string {
  if (scheme === 'snowflake') return host.toUpperCase();
  const lower = host.toLowerCase();
  const port = DEFAULT_PORTS.get(scheme);
  if (port && lower && !/:\d+$/.test(lower)) return `${lower}:${port}`;
  const implied = `:${IMPLIED_PORTS.get(scheme)}`;
  return lower.endsWith(implied) ? lower.slice(0, -implied.length) : lower;
}

/** As `canonicalNamespace`, with any secret left in but a password before the host. */
const spelledNamespace = oncePerText(2 ** 16, (namespace): string => {
  const plain = storable(namespace).replace(/^([a-z][a-z0-9+.:-]*:\/\/)[^/@:]*:[^/]*@/i, '$1');
  const [, sentScheme, host = '', path = ''] = ADDRESS.exec(plain) ?? [];
  if (!sentScheme) return plain;
  const scheme = SCHEME_ALIASES.get(sentScheme.toLowerCase()) ?? sentScheme.toLowerCase();
  return `${scheme}://${canonicalHost(scheme, host)}${withoutEndSlashes(path, false)}`;
});

export function canonicalNamespace(namespace: string): string {
  return spelledNamespace(withoutSecrets(namespace));
}

export function schemeOf(namespace: string): string | null {
  return /^([a-z][a-z0-9+.-]*):(?!\d+$)/i.exec(namespace)?.[1]?.toLowerCase() ?? null;
}

/** What the standard's naming says that a namespace holds. */
export function impliedType(namespace: string): string | null {
  const scheme = schemeOf(namespace) ?? namespace;
  if (OBJECT_STORES.has(scheme) || /^(file|hdfs|dbfs|s?ftps?|oss|smb)$/.test(scheme)) return 'file';
  if (scheme === 'kafka' || scheme === 'pubsub') return 'topic';
  return DEFAULT_PORTS.has(scheme) || /^(snowflake|bigquery|trino|awsathena|unitycatalog)$/.test(scheme)
    ? 'table'
    : null;
}

/** Unquoted parts fold to upper case. Quotes stay only where they make a difference. */
function foldSnowflake(identifier: string): string {
  if (!identifier.includes('"')) return identifier.toUpperCase();
  return identifier.replace(SNOWFLAKE_PART, (part) => {
    if (!part.startsWith('"')) return part.toUpperCase();
    return /^"[A-Z_][A-Z0-9_$]*"$/.test(part) ? part.slice(1, -1) : part;
  });
}

/** Stored decisions may go by the id of this spelling. It can hold a secret, so it is only ever hashed. */
export function spelledName(sent: Name): Name {
  const namespace = spelledNamespace(sent.namespace);
  const name = storable(sent.name);
  const scheme = schemeOf(namespace) ?? '';
  if (scheme === 'snowflake') return { namespace, name: foldSnowflake(name) };
  return { namespace, name: OBJECT_STORES.has(scheme) ? withoutEndSlashes(name, true) || '/' : name };
}

export function nameWithoutSecrets(sent: Name): Name {
  return { ...sent, namespace: withoutSecrets(sent.namespace), name: withoutSecrets(sent.name) };
}

export function canonicalName(sent: Name): Name {
  return spelledName(nameWithoutSecrets(sent));
}

export function canonicalColumn(namespace: string, column: string): string {
  return schemeOf(namespace) === 'snowflake' ? foldSnowflake(column) : column;
}

export function fullName({ namespace, name }: Name): string {
  return `${namespace}/${name.replace(/^\//, '')}`;
}

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export function isUuid(runId: string): boolean {
  return UUID.test(runId);
}

export function canonicalRunId(runId: string): string {
  return isUuid(runId) ? runId.toLowerCase() : storable(runId);
}
