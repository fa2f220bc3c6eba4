import { selectDatasets } from '@/db/queries/datasets';
import { selectWrittenColumns } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { byId, groupBy, indexBy, mapValues, pluck } from '@/lib/base/collections';
import { ignoresCaseOfColumns } from '@/lib/openlineage/fold-systems';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { columnKeyIn, loadSchemas } from './schemas';

/** Every known column of these datasets, from their schemas and from column lineage. */
export async function columnsOf(db: Reader, rootIds: string[]): Promise<Map<string, string[]>> {
  if (rootIds.length === 0) return new Map();
  const members = await selectDatasets(db, 'rootId', rootIds);
  const names = groupBy(members, (row) => row.rootId);
  const schemas = await loadSchemas(db, members);
  const written = groupBy(await selectWrittenColumns(db, rootIds), (row) => row.rootId);
  const roots = byId(members.filter((row) => row.id === row.rootId));
  return mapValues(roots, ({ id, namespace }) => {
    // Of two spellings, the schema's is kept.
    const spellings = [
      ...pluck(written.get(id) ?? [], 'column').sort(),
      ...(schemas.get(id) ?? []).map((field) => canonicalColumn(namespace, field.name)),
    ];
    return [...indexBy(spellings, columnKeyIn(names.get(id) ?? [])).values()].sort();
  });
}

export interface ColumnSpelling {
  ignoresCase(rootId: string): boolean;
  /** The one spelling of a column, in a dataset whose system ignores their case. */
  spell(rootId: string, column: string): string;
}

export async function loadColumnSpelling(db: Reader, rootIds: Iterable<string>): Promise<ColumnSpelling> {
  const members = await selectDatasets(db, 'rootId', rootIds);
  const ignoring = new Set(members.filter((row) => ignoresCaseOfColumns(row.namespace)).map((row) => row.rootId));
  const known = mapValues(await columnsOf(db, [...ignoring]), (columns) =>
    indexBy(columns, (one) => one.toLowerCase()),
  );
  return {
    ignoresCase: (rootId) => ignoring.has(rootId),
    spell: (rootId, column) => known.get(rootId)?.get(column.toLowerCase()) ?? column,
  };
}
