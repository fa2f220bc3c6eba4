import type { ColumnStepRow, EdgeRow, Step } from '@/db/queries/edges';
import type { IoSetRow } from '@/db/queries/io-sets';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, indexBy, mapValues, pluck, sortedSet } from '@/lib/base/collections';
import type { Transformation } from '@/lib/openlineage/event';
import { columnsOf, loadColumnSpelling, spellingsOf } from '../column-spelling';
import type { GraphSource } from './source';

export interface Node {
  id: string;
  column?: string;
}

export interface Hop {
  from: Node;
  to: Node;
  ioSet: IoSetRow;
  transformations?: Transformation[];
}

type Heading = Pick<Step, 'direction'> & { source: GraphSource };

const WHOLE_DATASET: Transformation[] = [{ type: 'INDIRECT', subtype: null, masking: false }];

export const nodeKey = ({ id, column }: Node): string => id + (column ?? '');

export async function datasetHops(frontier: Node[], heading: Heading, limit: number): Promise<Hop[]> {
  const rows = await heading.source.edges({ ...heading, rootIds: idsOf(frontier) }, limit);
  return rows.map(({ from, to, ioSet }: EdgeRow) => ({ from: { id: from }, to: { id: to }, ioSet }));
}

/** A dependency of a whole dataset, such as a filter, bears on each of its columns. */
export async function columnHops(db: Reader, frontier: Node[], heading: Heading): Promise<Hop[]> {
  const rows = await heading.source.columnEdges(
    { ...heading, rootIds: new Set(idsOf(frontier)) },
    new Set(pluck(frontier, 'column').flatMap(spellingsOf)),
  );
  const spelling = await loadColumnSpelling(db, new Set(rows.flatMap(({ from, to }) => [from, to])));
  const downstream = heading.direction === 'downstream';
  const byDataset = groupBy(frontier, ({ id }) => id);
  const affected = downstream
    ? await columnsOf(db, sortedSet(rows.filter((row) => row.toColumn === null).map((row) => row.to)))
    : mapValues(byDataset, (nodes) => pluck(nodes, 'column'));
  const keyOf = (id: string, column = ''): string => id + spelling.keyOf(id, column);
  const wanted = indexBy(frontier, ({ id, column }) => keyOf(id, column));
  const nodeAt = (id: string, column: string): Node => ({
    id,
    column: spelling.spell(id, wanted.get(keyOf(id, column))?.column ?? column),
  });
  return rows
    .flatMap((row: ColumnStepRow) =>
      (row.toColumn === null ? (affected.get(row.to) ?? []) : [row.toColumn]).map((column) => ({
        from: nodeAt(row.from, row.fromColumn),
        to: nodeAt(row.to, column),
        ioSet: row.ioSet,
        transformations:
          row.toColumn === null && row.transformations.length === 0 ? WHOLE_DATASET : row.transformations,
      })),
    )
    .filter((hop) => {
      const { id, column } = downstream ? hop.from : hop.to;
      return wanted.has(keyOf(id, column));
    });
}
