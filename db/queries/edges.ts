import { and, asc, eq, gt, isNull, or, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, lowerAscii } from '../dialect';
import { prepared } from '../prepared';
import { type RowReader, readerFor } from '../row-reader';
import { columnEdges, datasets, ioSetEnds, ioSetStatements, ioSets } from '../schema/lineage';
import type { Reader } from '../store';
import { type IoSetRow, isLive } from './io-sets';
import type { ColumnEdgeRow } from './statements';

export interface Step {
  rootIds: Iterable<string>;
  direction: 'upstream' | 'downstream';
  asOf?: number;
}
export interface EdgeRow {
  from: string;
  to: string;
  ioSet: IoSetRow;
}
export type ColumnStepRow = EdgeRow & Pick<ColumnEdgeRow, 'fromColumn' | 'toColumn' | 'transformations'>;

const source = alias(datasets, 'source');
const target = alias(datasets, 'target');
const input = alias(ioSetEnds, 'input_end');
const output = alias(ioSetEnds, 'output_end');
const edge = { from: source.rootId, to: target.rootId, ioSet: ioSets };

const stepFrom = (near: typeof source | typeof target) =>
  prepared((orm) =>
    orm
      .select(edge)
      .from(input)
      .innerJoin(output, and(eq(output.ioSetId, input.ioSetId), eq(output.bundle, input.bundle)))
      .innerJoin(ioSets, eq(ioSets.id, input.ioSetId))
      .innerJoin(source, eq(source.id, input.datasetId))
      .innerJoin(target, eq(target.id, output.datasetId))
      .where(
        and(
          among(near.rootId, sql.placeholder('rootIds')),
          and(eq(input.side, 'input'), eq(output.side, 'output'), gt(input.bundle, 0)),
          isLive(sql.placeholder('asOf')),
        ),
      )
      .limit(sql.placeholder('limit')),
  );
const steps = { downstream: stepFrom(source), upstream: stepFrom(target) };

/** One step through the graph: a row per edge and IO set. */
export function selectEdges(
  db: Reader,
  { rootIds, direction, asOf = Number.MAX_SAFE_INTEGER }: Step,
  limit: number,
): Promise<EdgeRow[]> {
  return steps[direction](db, { rootIds: [...rootIds], asOf, limit });
}

const columnStep = (near: SQL | undefined) =>
  prepared((orm) =>
    orm
      .select({
        ...edge,
        fromColumn: columnEdges.fromColumn,
        toColumn: columnEdges.toColumn,
        transformations: columnEdges.transformations,
      })
      .from(columnEdges)
      .innerJoin(source, eq(source.id, columnEdges.fromId))
      .innerJoin(target, eq(target.id, columnEdges.toId))
      .innerJoin(ioSetStatements, eq(ioSetStatements.statementId, columnEdges.statementId))
      .innerJoin(ioSets, eq(ioSets.id, ioSetStatements.ioSetId))
      .where(and(near, isLive(sql.placeholder('asOf')))),
  );
const isNamed = (column: SQLWrapper): SQL => among(sql`lower(${column})`, sql.placeholder('columns'));
const columnSteps = {
  downstream: columnStep(and(among(source.rootId, sql.placeholder('rootIds')), isNamed(columnEdges.fromColumn))),
  upstream: columnStep(
    and(
      among(target.rootId, sql.placeholder('rootIds')),
      or(isNamed(columnEdges.toColumn), isNull(columnEdges.toColumn)),
    ),
  ),
};

/** One step from any of `columns`, in any case, in any of the datasets. The caller pairs them. */
export function selectColumnEdges(
  db: Reader,
  { rootIds, direction, asOf = Number.MAX_SAFE_INTEGER }: Step,
  columns: Iterable<string>,
): Promise<ColumnStepRow[]> {
  return columnSteps[direction](db, { rootIds: [...rootIds], columns: Array.from(columns, lowerAscii), asOf });
}

export const selectEdgesOf: RowReader<{ from: string; to: string; ioSetId: string }> = readerFor((orm, ioSetIds) =>
  orm
    .select({ from: source.rootId, to: target.rootId, ioSetId: input.ioSetId })
    .from(input)
    .innerJoin(output, and(eq(output.ioSetId, input.ioSetId), eq(output.bundle, input.bundle)))
    .innerJoin(source, eq(source.id, input.datasetId))
    .innerJoin(target, eq(target.id, output.datasetId))
    .where(
      and(among(input.ioSetId, ioSetIds), eq(input.side, 'input'), eq(output.side, 'output'), gt(input.bundle, 0)),
    ),
);

export function selectColumnEdgesOf(
  db: Reader,
  ioSetIds: Iterable<string>,
): Promise<Omit<ColumnStepRow, 'ioSet' | 'transformations'>[]> {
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
    .innerJoin(ioSetStatements, eq(ioSetStatements.statementId, columnEdges.statementId))
    .where(among(ioSetStatements.ioSetId, ioSetIds));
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
    .innerJoin(ioSetStatements, eq(ioSetStatements.statementId, columnEdges.statementId))
    .innerJoin(ioSets, eq(ioSets.id, ioSetStatements.ioSetId))
    .where(and(among(target.rootId, rootIds), isLive()));
}

/** Every input feeds every output. Both are roots, in order. */
export interface Bundle {
  input: string[];
  output: string[];
}

const bundlesTouching = prepared((orm) =>
  orm
    .selectDistinct({ ioSetId: output.ioSetId, bundle: output.bundle })
    .from(output)
    .innerJoin(target, eq(target.id, output.datasetId))
    .innerJoin(ioSets, eq(ioSets.id, output.ioSetId))
    .where(
      and(
        among(target.rootId, sql.placeholder('rootIds')),
        eq(output.side, sql.placeholder('side')),
        gt(output.bundle, 0),
        isLive(),
      ),
    ),
);
const bundleEnds = readerFor((orm, ioSetIds) =>
  orm
    .select({ ioSetId: input.ioSetId, bundle: input.bundle, side: input.side, rootId: source.rootId })
    .from(input)
    .innerJoin(source, eq(source.id, input.datasetId))
    .where(and(among(input.ioSetId, ioSetIds), gt(input.bundle, 0)))
    .orderBy(asc(source.rootId)),
);

/** The live bundles that have one of these datasets on this side. Unlike edges, they are no more than the events had. */
export async function selectBundles(db: Reader, rootIds: Iterable<string>, side: keyof Bundle): Promise<Bundle[]> {
  const touching = await bundlesTouching(db, { rootIds: [...rootIds], side });
  const bundles = new Map(
    touching.map(({ ioSetId, bundle }): [string, Bundle] => [`${ioSetId} ${bundle}`, { input: [], output: [] }]),
  );
  for (const end of await bundleEnds(db, new Set(touching.map(({ ioSetId }) => ioSetId))))
    bundles.get(`${end.ioSetId} ${end.bundle}`)?.[end.side].push(end.rootId);
  return [...bundles.values()];
}
