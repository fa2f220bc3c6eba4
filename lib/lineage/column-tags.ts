import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found } from '@/lib/base/refusal';
import type { Actor } from '@/lib/evidence/acts';
import { recordAct } from '@/lib/evidence/acts';
import { collection } from '@/lib/evidence/documents';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { standingFacets, tagsIn } from './datasets';
import type { Identified } from './identity';

export const taggingSchema = z.strictObject({
  columns: z
    .array(z.strictObject({ datasetId: z.string(), column: z.string().min(1) }))
    .min(1)
    .max(10_000),
  key: z.string().trim().toLowerCase().min(1).max(200),
  value: z.string().trim().min(1).max(1000).nullable().describe('Null takes back what a person set'),
});

/** What a person set outranks what an emitter sent for the same column and key. */
export const columnTagDocuments = collection<{ datasetId: string; column: string; key: string; value: string }>(
  'column-tag',
);

export const columnTagSchema = z.object({
  key: z.string(),
  value: z.string(),
  by: z.string().nullable().describe('Null where an emitter sent it'),
});
export type ColumnTag = z.infer<typeof columnTagSchema>;

export function tagColumns(
  store: Store,
  actor: Actor,
  { columns, key, value }: z.infer<typeof taggingSchema>,
): Promise<{ tagged: number }> {
  return store.transaction(async (tx) => {
    const rows = byId(
      await selectDatasets(
        tx,
        'id',
        columns.map((one) => one.datasetId),
      ),
    );
    const changes = columns.map(({ datasetId, ...given }) => {
      const column = canonicalColumn(found(rows.get(datasetId), 'notFound.page').namespace, given.column);
      return columnTagDocuments.change(
        digest(datasetId, column, key),
        value === null ? null : { datasetId, column, key, value },
      );
    });
    await recordAct(tx, actor, { action: 'dataset.tag', changes });
    return { tagged: changes.length };
  });
}

/** Looks up the tags of these datasets' columns. */
export async function columnTagsOf(
  db: Reader,
  rootIds: Iterable<string>,
): Promise<(dataset: Identified, column: string) => ColumnTag[]> {
  const members = await selectDatasets(db, 'rootId', rootIds);
  const [sent, roots] = [
    await standingFacets(db, members, 'tags'),
    new Map(members.map((row) => [row.id, row.rootId])),
  ];
  const set = groupBy(await columnTagDocuments.all(db), ({ body }) => `${roots.get(body.datasetId)} ${body.column}`);
  return ({ id, namespace }, column) => {
    const own = (set.get(`${id} ${column}`) ?? []).map(({ body: { key, value }, by }) => ({ key, value, by: by.name }));
    const reported = tagsIn(sent.get(id))
      .filter(({ field }) => field !== null && canonicalColumn(namespace, field) === column)
      .map(({ key, value }) => ({ key: key.toLowerCase(), value, by: null }));
    return [...reported.filter(({ key }) => !own.some((one) => one.key === key)), ...own];
  };
}
