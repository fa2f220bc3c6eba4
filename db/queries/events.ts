import { and, asc, count, eq, getTableColumns, gt } from 'drizzle-orm';
import { among } from '../dialect';
import { inserter } from '../row-writer';
import { events, log } from '../schema/evidence';
import type { Reader } from '../store';

export type EventRow = typeof events.$inferSelect;
export type ReceivedEventRow = EventRow & { receivedAt: number; source: string };
export interface EventFilter {
  runId?: string;
  job?: { namespace: string; name: string };
}

export const insertEvents = inserter(events);

const received = { ...getTableColumns(events), receivedAt: log.at, source: log.source };
const inLog = eq(log.position, events.position);

export function selectEvents(db: Reader, ids: string[]): Promise<ReceivedEventRow[]> {
  return db.orm.select(received).from(events).innerJoin(log, inLog).where(among(events.id, ids));
}

export function selectEventBytes(db: Reader, ids: Iterable<string>): Promise<{ id: string; bytes: Buffer }[]> {
  return db.orm
    .select({ id: events.id, bytes: log.bytes })
    .from(events)
    .innerJoin(log, inLog)
    .where(among(events.id, ids));
}

export async function pageOfEvents(
  db: Reader,
  { runId, job }: EventFilter,
  after: number,
  limit: number,
): Promise<{ rows: ReceivedEventRow[]; total: number }> {
  const filter = and(
    runId === undefined ? undefined : eq(events.runId, runId),
    job && and(eq(events.jobNamespace, job.namespace), eq(events.jobName, job.name)),
  );
  const [counted] = await db.orm.select({ total: count() }).from(events).where(filter);
  const rows = await db.orm
    .select(received)
    .from(events)
    .innerJoin(log, inLog)
    .where(and(filter, gt(events.position, after)))
    .orderBy(asc(events.position))
    .limit(limit);
  return { rows, total: counted?.total ?? 0 };
}
