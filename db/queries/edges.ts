import { and, asc, eq, gt, isNull, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, amongInAnyCase } from '../dialect';
import { columnEdges, datasets, footprintEnds, footprintStatements, footprints } from '../schema/lineage';
import type { Reader } from '../store';
import { type FootprintRow, isLive } from './footprints';
import type { ColumnEdgeRow } from './statements';

export interface Step {
  rootIds: Iterable<string>;
  direction: 'upstream' | 'downstream';
  asOf?: number;
}
export interface EdgeRow {
  from: string;
  to: string;
  footprint: FootprintRow;
}
export type ColumnStepRow = EdgeRow & Pick<ColumnEdgeRow, 'fromColumn' | 'toColumn' | 'transformations'>;

const source = alias(datasets, 'source');
const target = alias(datasets, 'target');
const input = alias(footprintEnds, 'input_end');
const output = alias(footprintEnds, 'output_end');
const edge = { from: source.rootId, to: target.rootId, footprint: footprints };

/** One step through the graph: a row per edge and footprint. */
export function selectEdges(db: Reader, { rootIds, direction, asOf }: Step, limit: number): Promise<EdgeRow[]> {
  return db.orm
    .select(edge)
    .from(input)
    .innerJoin(output, and(eq(output.footprintId, input.footprintId), eq(output.bundle, input.bundle)))
    .innerJoin(footprints, eq(footprints.id, input.footprintId))
    .innerJoin(source, eq(source.id, input.datasetId))
    .innerJoin(target, eq(target.id, output.datasetId))
    .where(
      and(
        among(direction === 'downstream' ? source.rootId : target.rootId, rootIds),
        and(eq(input.side, 'input'), eq(output.side, 'output'), gt(input.bundle, 0)),
        isLive(asOf),
      ),
    )
    .limit(limit);
}

/** One step from any of `columns`, in any case, in any of the datasets. The caller pairs them. */
export function selectColumnEdges(
  db: Reader,
  { rootIds, direction, asOf }: Step,
  columns: Iterable<string>,
): Promise<ColumnStepRow[]> {
  const near =
    direction === 'downstream'
      ? sql`${among(source.rootId, rootIds)} and ${amongInAnyCase(columnEdges.fromColumn, columns)}`
      : sql`${among(target.rootId, rootIds)} and ${or(amongInAnyCase(columnEdges.toColumn, columns), isNull(columnEdges.toColumn))}`;
  return db.orm
    .select({
      ...edge,
      fromColumn: columnEdges.fromColumn,
      toColumn: columnEdges.toColumn,
      transformations: columnEdges.transformations,
    })
    .from(columnEdges)
    .innerJoin(source, eq(source.id, columnEdges.fromId))
    .innerJoin(target, eq(target.id, columnEdges.toId))
    .innerJoin(footprintStatements, eq(footprintStatements.statementId, columnEdges.statementId))
    .innerJoin(footprints, eq(footprints.id, footprintStatements.footprintId))
    .where(and(near, isLive(asOf)));
}

export function selectEdgesOf(
  db: Reader,
  footprintIds: Iterable<string>,
): Promise<{ from: string; to: string; footprintId: string }[]> {
  return db.orm
    .select({ from: source.rootId, to: target.rootId, footprintId: input.footprintId })
    .from(input)
    .innerJoin(output, and(eq(output.footprintId, input.footprintId), eq(output.bundle, input.bundle)))
    .innerJoin(source, eq(source.id, input.datasetId))
    .innerJoin(target, eq(target.id, output.datasetId))
    .where(
      and(
        among(input.footprintId, footprintIds),
        eq(input.side, 'input'),
        eq(output.side, 'output'),
        gt(input.bundle, 0),
      ),
    );
}

export function selectColumnEdgesOf(
  db: Reader,
  footprintIds: Iterable<string>,
): Promise<Omit<ColumnStepRow, 'footprint' | 'transformations'>[]> {
  return db.orm
    .selectDistinct({
      from: source.rootId,
      to: target.rootId,
      fromColumn: columnEdges.fromColumn,
      toColumn: columnEdges.toColumn,
    })
    .from(columnEdges)
    .innerJoin(source, eq(source.id, columnEdges.fromId))
    .innerJoin(target, eq(target.id, columnEdges.toId))
    .innerJoin(footprintStatements, eq(footprintStatements.statementId, columnEdges.statementId))
    .where(among(footprintStatements.footprintId, footprintIds));
}

/** The columns of these datasets that column lineage writes. */
export function selectWrittenColumns(
  db: Reader,
  rootIds: Iterable<string>,
): Promise<{ rootId: string; column: string | null }[]> {
  return db.orm
    .selectDistinct({ rootId: target.rootId, column: columnEdges.toColumn })
    .from(columnEdges)
    .innerJoin(target, eq(target.id, columnEdges.toId))
    .innerJoin(footprintStatements, eq(footprintStatements.statementId, columnEdges.statementId))
    .innerJoin(footprints, eq(footprints.id, footprintStatements.footprintId))
    .where(and(among(target.rootId, rootIds), isLive()));
}

/** Every input feeds every output. Both are roots, in order. */
export interface Bundle {
  input: string[];
  output: string[];
}

/** The live bundles that have one of these datasets on this side. Unlike edges, they are no more than the events had. */
export async function selectBundles(db: Reader, rootIds: Iterable<string>, side: keyof Bundle): Promise<Bundle[]> {
  const touching = db.orm
    .selectDistinct({ footprintId: output.footprintId, bundle: output.bundle })
    .from(output)
    .innerJoin(target, eq(target.id, output.datasetId))
    .innerJoin(footprints, eq(footprints.id, output.footprintId))
    .where(and(among(target.rootId, rootIds), eq(output.side, side), gt(output.bundle, 0), isLive()));
  const bundles = new Map(
    (await touching).map(({ footprintId, bundle }): [string, Bundle] => [
      `${footprintId} ${bundle}`,
      { input: [], output: [] },
    ]),
  );
  const ends = await db.orm
    .select({ footprintId: input.footprintId, bundle: input.bundle, side: input.side, rootId: source.rootId })
    .from(input)
    .innerJoin(source, eq(source.id, input.datasetId))
    .where(
      and(
        among(input.footprintId, new Set(Array.from(bundles.keys(), (key) => key.replace(/ .*/, '')))),
        gt(input.bundle, 0),
      ),
    )
    .orderBy(asc(source.rootId));
  for (const end of ends) bundles.get(`${end.footprintId} ${end.bundle}`)?.[end.side].push(end.rootId);
  return [...bundles.values()];
}
