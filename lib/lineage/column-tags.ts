import { z } from 'zod';
import { type DatasetRow, selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, idsOf, mapValues, pluck, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found } from '@/lib/base/http-error';
import type { Actor, Change } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import { collection, type Revision } from '@/lib/evidence/documents';
import type { Tag } from '@/lib/openlineage/event';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { resolveDatasets } from './datasets';
import type { Identified } from './identity';
import { statedAbout } from './naming/former-ids';
import { columnKeyIn } from './schemas';
import { loadTags } from './tags';

export const taggingSchema = z.strictObject({
  columns: z
    .array(z.strictObject({ datasetId: z.string(), column: z.string().min(1) }))
    .min(1)
    .max(10_000),
  key: z.string().trim().toLowerCase().min(1).max(200),
  value: z
    .string()
    .trim()
    .min(1)
    .max(1000)
    .nullable()
    .describe('It is added to the others. Null takes back all that people set.'),
});

const setTagSchema = z.object({ datasetId: z.string(), column: z.string(), key: z.string(), value: z.string() });
type SetTag = z.infer<typeof setTagSchema>;

/** What a person sets adds to what emitters sent: a column can hold several categories. */
export const columnTagDocuments = collection('column-tag', setTagSchema);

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
    const changes: Change[] = [];
    const resolve = await resolveDatasets(tx, await existing(tx, pluck(columns, 'datasetId')));
    const rootIds = columns.map((one) => resolve(one.datasetId).id);
    const setOn = await tagsSetOn(tx, await selectDatasets(tx, 'rootId', rootIds));
    for (const { datasetId, ...given } of columns) {
      const dataset = resolve(datasetId);
      const column = canonicalColumn(dataset.namespace, given.column);
      const held = setOn(dataset.id, column).filter(({ body }) => body.key === key);
      if (value === null) changes.push(...held.map(({ id }) => columnTagDocuments.change(id, null)));
      else if (!held.some(({ body }) => body.value === value))
        changes.push(
          columnTagDocuments.change(digest(datasetId, column, key, value), { datasetId, column, key, value }),
        );
    }
    if (changes.length > 0) await recordAct(tx, actor, { action: 'dataset.tag', changes });
    return { tagged: columns.length };
  });
}

async function existing(db: Reader, ids: string[]): Promise<string[]> {
  const rows = byId(await selectDatasets(db, 'id', ids));
  return ids.map((id) => found(rows.get(id), 'notFound.page').id);
}

type ByColumn<T> = (rootId: string, column: string) => T[];

/** Sorts things by dataset and column, however the column is spelled. */
function byColumn<T>(
  members: DatasetRow[],
  itemsOf: (rootId: string, rows: DatasetRow[]) => T[],
  columnOf: (item: T) => string,
): ByColumn<T> {
  const names = groupBy(members, (row) => row.rootId);
  const datasets = mapValues(names, (rows, id) => {
    const keyOf = columnKeyIn(rows);
    return { keyOf, items: groupBy(itemsOf(id, rows), (item) => keyOf(columnOf(item))) };
  });
  return (rootId, column) => {
    const dataset = datasets.get(rootId);
    return dataset?.items.get(dataset.keyOf(column)) ?? [];
  };
}

async function tagsSetOn(db: Reader, members: DatasetRow[]): Promise<ByColumn<Revision<SetTag>>> {
  const set = await statedAbout(db, columnTagDocuments, idsOf(members));
  return byColumn(
    members,
    (_, rows) => idsOf(rows).flatMap(set),
    ({ body }) => body.column,
  );
}

/** Looks up the tags of these datasets' columns. */
export async function columnTagsOf(
  db: Reader,
  rootIds: Iterable<string>,
): Promise<(dataset: Identified, column: string) => ColumnTag[]> {
  const members = await selectDatasets(db, 'rootId', rootIds);
  const sent = await loadTags(db, members);
  const sentOn = byColumn(
    members,
    (id) => (sent.get(id) ?? []).filter(({ field }) => field !== null),
    ({ field }) => field ?? '',
  );
  const setOn = await tagsSetOn(db, members);
  return ({ id }, column) =>
    uniqueBy(
      [
        ...sentOn(id, column).map(({ key, value }) => ({ key: key.toLowerCase(), value, by: null })),
        ...setOn(id, column).map(({ body: { key, value }, by }) => ({ key, value, by: by.name })),
      ],
      ({ key, value }) => JSON.stringify([key, value]),
    );
}

/** What people have set on a dataset's columns. */
export async function tagsSetByPeople(db: Reader, rootId: string): Promise<(Tag & { by: string })[]> {
  const members = await selectDatasets(db, 'rootId', [rootId]);
  const set = await statedAbout(db, columnTagDocuments, idsOf(members));
  return members
    .filter(({ namespace }) => !db.visibility.hides(namespace))
    .flatMap(({ id }) => set(id))
    .map(({ body: { key, value, column }, by }) => ({ key, value, field: column, by: by.name }));
}
