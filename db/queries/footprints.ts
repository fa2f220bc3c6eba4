import { and, asc, desc, eq, gt, lte, type SQL, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { forEachRow } from '../prepared';
import { selector } from '../row-reader';
import { inserter } from '../row-writer';
import { datasets, footprintEnds, footprintStatements, footprints, runs } from '../schema/lineage';
import type { Reader } from '../store';
import { inEnvironment } from './scope';

export type FootprintRow = typeof footprints.$inferSelect;
export type FootprintEnd = typeof footprintEnds.$inferSelect;
export interface Touch {
  footprintId: string;
  side: FootprintEnd['side'];
  rootId: string;
}

export const insertFootprints = inserter(footprints);
export const insertFootprintEnds = inserter(footprintEnds);
export const insertFootprintStatements = inserter(footprintStatements);

export function isLive(asOf?: number): SQL | undefined {
  return and(gt(footprints.runs, 0), asOf === undefined ? undefined : lte(footprints.firstSeen, asOf));
}

export const selectFootprintEnds = selector(footprintEnds, footprintEnds.footprintId);
export const selectFootprintStatements = selector(footprintStatements, footprintStatements.footprintId);
export const selectFootprints = selector(footprints, footprints.id);

export async function selectEnvironments(db: Reader): Promise<(string | null)[]> {
  return (await db.orm.selectDistinct({ name: footprints.environment }).from(footprints)).map((row) => row.name);
}

export function selectLiveFootprints(
  db: Reader,
  filter: { jobIds?: Iterable<string>; asOf?: number; environment?: string | null } = {},
): Promise<FootprintRow[]> {
  return db.orm
    .select()
    .from(footprints)
    .where(
      and(
        isLive(filter.asOf),
        filter.jobIds
          ? among(footprints.jobId, filter.jobIds)
          : inEnvironment(footprints.environment, filter.environment),
      ),
    );
}

/** What these footprints read and wrote, or which footprints read and wrote these datasets. */
export function selectTouches(
  db: Reader,
  of: { footprintIds: Iterable<string> } | { rootIds: Iterable<string> },
): Promise<Touch[]> {
  return db.orm
    .selectDistinct({ footprintId: footprintEnds.footprintId, side: footprintEnds.side, rootId: datasets.rootId })
    .from(footprintEnds)
    .innerJoin(datasets, eq(datasets.id, footprintEnds.datasetId))
    .where(
      and(
        eq(footprintEnds.bundle, 0),
        'rootIds' in of ? among(datasets.rootId, of.rootIds) : among(footprintEnds.footprintId, of.footprintIds),
      ),
    );
}

type Recount = Pick<FootprintRow, 'id' | 'runs' | 'failedRuns' | 'completedRuns'>;

/** Counts move by difference. The bounds are read off an index, because a run that left may have been one of them. */
export const recountFootprints = forEachRow<Recount>((orm) => {
  const moved = (field: keyof Recount): SQL => sql`${footprints[field]} + ${sql.placeholder(field)}`;
  const ofFirstRun = (field: 'firstSeen' | 'lastSeen' | 'eventId', order: typeof asc): SQL => {
    const first = orm
      .select({ value: runs[field] })
      .from(runs)
      .where(eq(runs.footprintId, footprints.id))
      .orderBy(order(runs.firstSeen), order(runs.id))
      .limit(1);
    return sql`coalesce(${first}, ${footprints[field]})`;
  };
  return orm
    .update(footprints)
    .set({
      runs: moved('runs'),
      failedRuns: moved('failedRuns'),
      completedRuns: moved('completedRuns'),
      firstSeen: ofFirstRun('firstSeen', asc),
      lastSeen: ofFirstRun('lastSeen', desc),
      eventId: ofFirstRun('eventId', desc),
    })
    .where(eq(footprints.id, sql.placeholder('id')));
});

/** The footprints that read or wrote under these very names. */
export async function selectFootprintIdsOf(db: Reader, datasetIds: string[]): Promise<string[]> {
  const rows = await db.orm
    .selectDistinct({ id: footprintEnds.footprintId })
    .from(footprintEnds)
    .where(among(footprintEnds.datasetId, datasetIds));
  return rows.map(({ id }) => id);
}

export function selectFootprintsOfPurposes(db: Reader, purposeIds: string[]): Promise<FootprintRow[]> {
  return db.orm
    .select()
    .from(footprints)
    .where(and(among(footprints.purposeId, purposeIds), isLive()));
}
