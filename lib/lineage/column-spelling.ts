import { type DatasetRow, selectDatasets } from '@/db/queries/datasets';
import { selectWrittenColumns } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { byId, groupBy, indexBy, mapValues, pluck } from '@/lib/base/collections';
import { ignoresCaseOfColumns } from '@/lib/openlineage/fold-systems';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { columnKeyIn, loadSchemas } from './schemas';

interface KnownColumns {
  keyOf(column: string): string;
  byKey: Map<string, string>;
}

async function knownColumns(db: Reader, members: DatasetRow[]): Promise<Map<string, KnownColumns>> {
  if (members.length === 0) return new Map();
  const names = groupBy(members, (row) => row.rootId);
  const schemas = await loadSchemas(db, members);
  const written = groupBy(await selectWrittenColumns(db, names.keys()), (row) => row.rootId);
  const roots = byId(members.filter((row) => row.id === row.rootId));
  return mapValues(roots, ({ id, namespace }) => {
    const listed = (schemas.get(id) ?? []).map((field) => canonicalColumn(namespace, field.name));
    const keyOf = columnKeyIn(names.get(id) ?? [], [listed]);
    // Of two spellings, the schema's is kept.
    return { keyOf, byKey: indexBy([...pluck(written.get(id) ?? [], 'column').sort(), ...listed], keyOf) };
  });
}

/** Every known column of these datasets, from their schemas and from column lineage. */
export async function columnsOf(db: Reader, rootIds: string[]): Promise<Map<string, string[]>> {
  if (rootIds.length === 0) return new Map();
  const known = await knownColumns(db, await selectDatasets(db, 'rootId', rootIds));
  return mapValues(known, ({ byKey }) => [...byKey.values()].sort());
}

export interface ColumnSpelling {
  /** The same for all spellings of a column. */
  keyOf(rootId: string, column: string): string;
  /** The one spelling of a column, in a dataset that has several names or whose system ignores case. */
  spell(rootId: string, column: string): string;
}

export async function loadColumnSpelling(db: Reader, rootIds: Iterable<string>): Promise<ColumnSpelling> {
  const datasets = groupBy(await selectDatasets(db, 'rootId', rootIds), (row) => row.rootId);
  const varying = [...datasets.values()].filter(
    (names) => names.length > 1 || names.some(({ namespace }) => ignoresCaseOfColumns(namespace)),
  );
  const known = await knownColumns(db, varying.flat());
  const keyOf: ColumnSpelling['keyOf'] = (rootId, column) => known.get(rootId)?.keyOf(column) ?? column;
  return { keyOf, spell: (rootId, column) => known.get(rootId)?.byKey.get(keyOf(rootId, column)) ?? column };
}

/** What to look a column up by. The query ignores the case of ASCII letters alone, and knows no quotes. */
export function spellingsOf(column: string): string[] {
  const bare = column.replace(/^"(.*)"$/s, '$1');
  const lower = bare.toLowerCase();
  const cases = [bare, lower, bare.toUpperCase(), lower.replace(/^./u, (first) => first.toUpperCase())];
  return cases.flatMap((one) => [one, `"${one}"`]);
}
