import { selectDatasets } from '@/db/queries/datasets';
import {
  type ColumnStepRow,
  type EdgeRow,
  type Step,
  selectColumnEdges,
  selectEdges,
  selectWrittenColumns,
} from '@/db/queries/edges';
import type { FootprintRow } from '@/db/queries/footprints';
import type { Reader } from '@/db/store';
import { groupBy, isPresent, sortedSet } from '@/lib/base/collections';
import type { Transformation } from '@/lib/openlineage/event';
import { canonicalColumn } from '@/lib/openlineage/naming';
import { fieldsIn, standingFacets } from './datasets';

export interface Node {
  id: string;
  column?: string;
}

export interface Hop {
  from: Node;
  to: Node;
  footprint: FootprintRow;
  transformations?: Transformation[];
}

type Heading = Omit<Step, 'rootIds'>;

const WHOLE_DATASET: Transformation[] = [{ type: 'INDIRECT', subtype: null, masking: false }];

export const nodeKey = ({ id, column }: Node): string => id + (column ?? '');

export async function datasetHops(db: Reader, frontier: Node[], heading: Heading, limit: number): Promise<Hop[]> {
  const rows = await selectEdges(db, { ...heading, rootIds: frontier.map(({ id }) => id) }, limit);
  return rows.map(({ from, to, footprint }: EdgeRow) => ({ from: { id: from }, to: { id: to }, footprint }));
}

/** Every known column of these datasets, from their schemas and from column lineage. */
export async function columnsOf(db: Reader, rootIds: string[]): Promise<Map<string, string[]>> {
  if (rootIds.length === 0) return new Map();
  const members = await selectDatasets(db, 'rootId', rootIds);
  const schemas = await standingFacets(db, members, 'schema');
  const written = groupBy(await selectWrittenColumns(db, rootIds), (row) => row.rootId);
  return new Map(
    members
      .filter((row) => row.id === row.rootId)
      .map(({ id, namespace }) => [
        id,
        sortedSet([
          ...fieldsIn(schemas.get(id)).map((field) => canonicalColumn(namespace, field.name)),
          ...(written.get(id) ?? []).map((row) => row.column).filter(isPresent),
        ]),
      ]),
  );
}

/** A dependency of a whole dataset, such as a filter, bears on each of its columns. */
export async function columnHops(db: Reader, frontier: Node[], heading: Heading): Promise<Hop[]> {
  const columns = frontier.map((node) => node.column).filter(isPresent);
  const rows = await selectColumnEdges(
    db,
    { ...heading, rootIds: new Set(frontier.map(({ id }) => id)) },
    new Set(columns),
  );
  const downstream = heading.direction === 'downstream';
  const affected = downstream
    ? await columnsOf(db, sortedSet(rows.filter((row) => row.toColumn === null).map((row) => row.to)))
    : new Map(
        Array.from(
          groupBy(frontier, ({ id }) => id),
          ([id, nodes]) => [id, nodes.map((node) => node.column).filter(isPresent)],
        ),
      );
  const wanted = new Set(frontier.map(nodeKey));
  return rows
    .flatMap((row: ColumnStepRow) =>
      (row.toColumn === null ? (affected.get(row.to) ?? []) : [row.toColumn]).map((column) => ({
        from: { id: row.from, column: row.fromColumn },
        to: { id: row.to, column },
        footprint: row.footprint,
        transformations:
          row.toColumn === null && row.transformations.length === 0 ? WHOLE_DATASET : row.transformations,
      })),
    )
    .filter((hop) => wanted.has(nodeKey(downstream ? hop.from : hop.to)));
}
