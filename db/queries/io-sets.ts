import { and, asc, desc, eq, gt, lte, type Placeholder, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import { prepared } from '../prepared';
import { type RowReader, readerFor, selector } from '../row-reader';
import { inserter } from '../row-writer';
import { datasets, ioSetEnds, ioSetStatements, ioSets, runs } from '../schema/lineage';
import type { Reader, Transaction } from '../store';
import { inEnvironment } from './scope';

export type IoSetRow = typeof ioSets.$inferSelect;
export type IoSetEnd = typeof ioSetEnds.$inferSelect;
export interface Touch {
  ioSetId: string;
  side: IoSetEnd['side'];
  rootId: string;
}

export const insertIoSets = inserter(ioSets);
export const insertIoSetEnds = inserter(ioSetEnds);
export const insertIoSetStatements = inserter(ioSetStatements);

export function isLive(asOf?: number | Placeholder): SQL | undefined {
  return and(gt(ioSets.runs, 0), asOf === undefined ? undefined : lte(ioSets.firstSeen, asOf));
}

export const selectIoSetEnds = selector(ioSetEnds, ioSetEnds.ioSetId);
export const selectIoSetStatements = selector(ioSetStatements, ioSetStatements.ioSetId);
export const selectIoSets = selector(ioSets, ioSets.id);

export async function selectEnvironments(db: Reader): Promise<(string | null)[]> {
  return (await db.orm.selectDistinct({ name: ioSets.environment }).from(ioSets)).map((row) => row.name);
}

const liveOfJobs = readerFor((orm, jobIds) =>
  orm
    .select()
    .from(ioSets)
    .where(and(isLive(), among(ioSets.jobId, jobIds))),
);

export function selectLiveIoSets(
  db: Reader,
  { jobIds, asOf, environment }: { jobIds?: Iterable<string>; asOf?: number; environment?: string | null } = {},
): Promise<IoSetRow[]> {
  if (jobIds && asOf === undefined) return liveOfJobs(db, jobIds);
  const scope = jobIds ? among(ioSets.jobId, jobIds) : inEnvironment(ioSets.environment, environment);
  return db.orm
    .select()
    .from(ioSets)
    .where(and(isLive(asOf), scope));
}

const touchesBy = (column: SQLiteColumn): RowReader<Touch> =>
  readerFor((orm, ids) =>
    orm
      .selectDistinct({ ioSetId: ioSetEnds.ioSetId, side: ioSetEnds.side, rootId: datasets.rootId })
      .from(ioSetEnds)
      .innerJoin(datasets, eq(datasets.id, ioSetEnds.datasetId))
      .where(and(eq(ioSetEnds.bundle, 0), among(column, ids))),
  );
const [touchesOfRoots, touchesOfIoSets] = [touchesBy(datasets.rootId), touchesBy(ioSetEnds.ioSetId)];

/** What these IO sets read and wrote, or which IO sets read and wrote these datasets. */
export function selectTouches(
  db: Reader,
  of: { ioSetIds: Iterable<string> } | { rootIds: Iterable<string> },
): Promise<Touch[]> {
  return 'rootIds' in of ? touchesOfRoots(db, of.rootIds) : touchesOfIoSets(db, of.ioSetIds);
}

type Recount = Pick<IoSetRow, 'id' | 'runs' | 'failedRuns' | 'completedRuns'>;

const recount = prepared((orm) => {
  const moved = (field: keyof Recount): SQL => sql`${ioSets[field]} + ${sql.placeholder(field)}`;
  const ofFirstRun = (field: 'firstSeen' | 'lastSeen' | 'eventId', order: typeof asc): SQL => {
    const first = orm
      .select({ value: runs[field] })
      .from(runs)
      .where(eq(runs.ioSetId, ioSets.id))
      .orderBy(order(runs.firstSeen), order(runs.id))
      .limit(1);
    return sql`coalesce(${first}, ${ioSets[field]})`;
  };
  return orm
    .update(ioSets)
    .set({
      runs: moved('runs'),
      failedRuns: moved('failedRuns'),
      completedRuns: moved('completedRuns'),
      firstSeen: ofFirstRun('firstSeen', asc),
      lastSeen: ofFirstRun('lastSeen', desc),
      eventId: ofFirstRun('eventId', desc),
    })
    .where(among(ioSets.id, sql.placeholder('ids')));
});

/**
 * Counts move by difference, and most by the same, so those share a statement. The bounds are read off an index,
 * because a run that left may have been one of them.
 */
export async function recountIoSets(tx: Transaction, recounts: Recount[]): Promise<void> {
  const alike = new Map<string, Recount & { ids: string[] }>();
  for (const one of recounts) {
    const key = [one.runs, one.failedRuns, one.completedRuns].join();
    if (!alike.has(key)) alike.set(key, { ...one, ids: [] });
    alike.get(key)?.ids.push(one.id);
  }
  for (const values of alike.values()) await recount(tx, values);
}

/** The IO sets that read or wrote under these very names. */
export async function selectIoSetIdsOf(db: Reader, datasetIds: string[]): Promise<string[]> {
  const rows = await db.orm
    .selectDistinct({ id: ioSetEnds.ioSetId })
    .from(ioSetEnds)
    .where(among(ioSetEnds.datasetId, datasetIds));
  return rows.map(({ id }) => id);
}

export const selectIoSetsOfPurposes: RowReader<IoSetRow> = readerFor((orm, purposeIds) =>
  orm
    .select()
    .from(ioSets)
    .where(and(among(ioSets.purposeId, purposeIds), isLive())),
);
