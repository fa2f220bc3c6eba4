import type { DatasetRow } from '@/db/queries/datasets';
import { type FacetRow, selectFacets } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { groupBy, mapValues, pluck, required, sortBy } from '@/lib/base/collections';
import type { Field } from '@/lib/openlineage/event';
import { ignoresCaseOfColumns } from '@/lib/openlineage/fold-systems';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { latestStatement, ROLE, sentBy } from './facet-sources';

const loosely = (column: string): string => column.replace(/^"(.*)"$/s, '$1').toLowerCase();

/**
 * What makes two spellings one column of the dataset that has these names. Under several names it is spelled by
 * several systems, so case counts only between columns that one of the `lists` holds side by side.
 */
export function columnKeyIn(names: { namespace: string }[], lists: string[][] = []): (column: string) => string {
  if (names.some(({ namespace }) => ignoresCaseOfColumns(namespace)))
    return names.length > 1 ? loosely : (column) => column.toLowerCase();
  const folding = names.find(({ namespace }) => namespace.startsWith('snowflake:'));
  const exactly = (column: string): string => (folding ? canonicalColumn(folding.namespace, column) : column);
  if (names.length < 2) return exactly;
  const twins = new Set(
    lists.flatMap((list) => [...groupBy(new Set(list), loosely)].flatMap(([key, own]) => (own.length > 1 ? key : []))),
  );
  return (column) => (twins.has(loosely(column)) ? exactly(column) : loosely(column));
}

const fieldsIn = ({ body }: FacetRow): Field[] => (body as Field[] | null) ?? [];

/** A reader may list only what it needs, so it removes nothing. A writer drops a column by no longer listing it. */
function mergeSchemas(rows: FacetRow[], keyOf: (column: string) => string): Field[] {
  if (rows.length === 1 && rows[0]) return fieldsIn(rows[0]);
  const written = rows.filter(({ source }) => !source.startsWith(ROLE.read));
  const replaced = written.findLast(({ source }) => source.startsWith(ROLE.replaced));
  // Whoever replaced the table speaks for all who wrote it before.
  const writers = groupBy(written, (row) =>
    (replaced && row.lastSeen <= replaced.lastSeen ? replaced : row).source.slice(1),
  );
  const standing: FacetRow[] = [];
  const droppedAt = new Map<string, number>();
  for (const own of writers.values()) {
    const latest = latestStatement(own);
    const since = Math.max(...latest.map((row) => row.firstSeen));
    standing.push(...latest);
    for (const row of own.filter((one) => !latest.includes(one)))
      for (const { name } of fieldsIn(row))
        droppedAt.set(keyOf(name), Math.max(droppedAt.get(keyOf(name)) ?? since, since, row.lastSeen));
  }
  const readRows = rows.filter(({ source }) => source.startsWith(ROLE.read));
  const readers = groupBy(readRows, ({ source }) => source);
  const read = [...readers.values()]
    .flatMap((own) => own.slice(own.findLastIndex(({ deleted }) => deleted) + 1))
    .map((row) =>
      fieldsIn(row).filter(({ name }) => row.lastSeen > (droppedAt.get(keyOf(name)) ?? Number.NEGATIVE_INFINITY)),
    );

  const longestFirst = (lists: Field[][]): Field[] =>
    sortBy(
      lists,
      (fields) => -fields.length,
      (fields) => JSON.stringify(fields),
    ).flat();
  const merged = new Map<string, Field>();
  for (const field of [...longestFirst(standing.map(fieldsIn)), ...longestFirst(read)]) {
    const held = merged.get(keyOf(field.name)) ?? field;
    merged.set(keyOf(field.name), {
      name: held.name,
      type: held.type ?? field.type,
      description: held.description ?? field.description,
    });
  }
  return [...merged.values()];
}

/** The columns of each dataset that has any, by `rootId`, from all its sources and under all its `members`. */
export async function loadSchemas(db: Reader, members: DatasetRow[], asOf?: number): Promise<Map<string, Field[]>> {
  const roots = new Map(members.map((row) => [row.id, row.rootId]));
  const names = groupBy(members, (row) => row.rootId);
  const rows = sentBy(await selectFacets(db, roots.keys(), ['schema']), asOf);
  const byDataset = groupBy(rows, ({ ownerId }) => required(roots.get(ownerId), 'dataset'));
  return mapValues(byDataset, (own, id) => {
    const lists = own.map((row) => pluck(fieldsIn(row), 'name'));
    return mergeSchemas(own, columnKeyIn(names.get(id) ?? [], lists));
  });
}
