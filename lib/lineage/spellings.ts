import { selectDatasets } from '@/db/queries/datasets';
import { pageOfSpellings } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { numericCursor, type Page, type PageQuery } from '@/lib/base/page';
import type { Name } from '@/lib/openlineage/naming';

/** Every name that a job or a dataset was sent under. A job's own name is not among them. */
export async function listSpellings(
  db: Reader,
  kind: 'dataset' | 'job',
  id: string,
  query: PageQuery,
): Promise<Page<Name>> {
  const ids = kind === 'job' ? [id] : (await selectDatasets(db, 'rootId', [id])).map((row) => row.id);
  const start = numericCursor(query.cursor) ?? 0;
  const end = start + query.limit;
  const { rows, total } = await pageOfSpellings(db, kind, ids, start, query.limit);
  return { items: rows, total, nextCursor: end < total ? String(end) : null };
}
