import type { Named } from '@/lib/emit/compose';

/** Snowflake's names for S3 in other partitions, and for stores that behave like it. */
const S3 = /^s3(gov|china|compat)$/;

/** The dataset at a storage URL, by OpenLineage's naming. Null if it is no URL. */
export function datasetAt(location: string): Named | null {
  const [, written, host = '', path = ''] = /^([a-z][a-z0-9+.-]*):\/\/([^/]*)(.*)$/is.exec(location) ?? [];
  const scheme = written?.toLowerCase().replace(S3, 's3');
  if (scheme === 'file') return { namespace: 'file', name: host + path };
  if (!scheme || !host) return null;
  if (scheme !== 'azure') return { namespace: `${scheme}://${host}`, name: path.slice(1) || '/' };
  const [, container, ...rest] = path.split('/');
  return container ? { namespace: `wasbs://${container}@${host}`, name: rest.join('/') || '/' } : null;
}
