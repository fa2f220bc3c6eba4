import { and, eq, gt, lte, type SQL } from 'drizzle-orm';
import { among } from '../dialect';
import { selector } from '../row-reader';
import { inserter } from '../row-writer';
import { datasets, footprintEnds, footprintStatements, footprints } from '../schema/lineage';
import type { Reader, Transaction } from '../store';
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

const runAt = (column: string, order: 'asc' | 'desc'): string =>
  `coalesce((select ${column} from runs where footprint_id = footprints.id order by first_seen ${order}, id ${order} limit 1), ${column})`;

/** Counts move by difference. The bounds are read off an index, because a run that left may have been one of them. */
export function recountFootprints(
  tx: Transaction,
  changes: { id: string; runs: number; failedRuns: number; completedRuns: number }[],
): Promise<void> {
  return tx.connection.executeEach(
    `update footprints set runs = runs + ?, failed_runs = failed_runs + ?, completed_runs = completed_runs + ?, first_seen = ${runAt('first_seen', 'asc')},
       last_seen = ${runAt('last_seen', 'desc')}, event_id = ${runAt('event_id', 'desc')} where id = ?`,
    changes.map((change) => [change.runs, change.failedRuns, change.completedRuns, change.id]),
  );
}

/** The footprints that read or wrote under these very names. */
export async function selectFootprintIdsOf(db: Reader, datasetIds: string[]): Promise<string[]> {
  const rows = await db.orm
    .selectDistinct({ id: footprintEnds.footprintId })
    .from(footprintEnds)
    .where(among(footprintEnds.datasetId, datasetIds));
  return rows.map(({ id }) => id);
}
