import type { SQL } from 'drizzle-orm';
import { and, asc, eq, getTableColumns, gt, isNull, lt, lte, or, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { unpack } from '../packing';
import type { Rows } from '../paging';
import { prepared } from '../prepared';
import { inserter, upserter } from '../row-writer';
import { erasures, events, log } from '../schema/evidence';
import type { Reader } from '../store';
import { inEnvironment } from './scope';

export type EventRow = typeof events.$inferSelect;
export type ReceivedEventRow = EventRow & { receivedAt: number; source: string; erasedBy: number | null };
export interface EventFilter {
  runIds?: string[];
  /** As they were sent, without their secrets. */
  jobs?: { names: string[]; environment?: string | null };
}

export const insertEvents = inserter(events);
export const renameEvents = upserter(events, [events.position], [events.jobNamespace, events.jobName, events.runId]);

const received = { ...getTableColumns(events), receivedAt: log.at, source: log.source, erasedBy: erasures.actPosition };
const ifErased = eq(erasures.position, events.position);
const inLog = eq(log.position, events.position);

const receivedById = prepared((orm) =>
  orm
    .select(received)
    .from(events)
    .innerJoin(log, inLog)
    .leftJoin(erasures, ifErased)
    .where(among(events.id, sql.placeholder('ids'))),
);

export function selectEvents(db: Reader, ids: string[]): Promise<ReceivedEventRow[]> {
  return receivedById(db, { ids });
}

/** Of an erased event, `bytes` is its outline. */
export interface StoredEvent {
  id: string;
  position: number;
  environment: string | null;
  bytes: Buffer;
  erased: boolean;
  receivedAt: number;
}

async function stored(db: Reader, filter: SQL | undefined): Promise<StoredEvent[]> {
  const rows = await db.orm
    .select({
      id: events.id,
      position: events.position,
      environment: events.environment,
      receivedAt: log.at,
      bytes: log.bytes,
      outline: erasures.outline,
    })
    .from(events)
    .innerJoin(log, inLog)
    .leftJoin(erasures, ifErased)
    .where(filter)
    .orderBy(asc(events.position));
  return rows.map(({ bytes, outline, ...row }) => ({
    ...row,
    bytes: outline ?? unpack(bytes),
    erased: outline !== null,
  }));
}

export function selectEventBytes(db: Reader, ids: Iterable<string>): Promise<StoredEvent[]> {
  return stored(db, among(events.id, ids));
}

export function selectEventBytesAt(db: Reader, positions: number[]): Promise<StoredEvent[]> {
  return stored(db, among(events.position, positions));
}

/** The events among the positions after `after`, up to and including `through`. */
export function selectEventEntries(
  db: Reader,
  after: number,
  through: number,
  before?: number,
): Promise<StoredEvent[]> {
  return stored(
    db,
    and(
      gt(events.position, after),
      lte(events.position, through),
      before === undefined
        ? undefined
        : and(or(lt(events.eventTime, before), lt(log.at, before)), isNull(erasures.position)),
    ),
  );
}

export function selectEventsBetween(db: Reader, after: number, through: number): Promise<EventRow[]> {
  return db.orm
    .select()
    .from(events)
    .where(and(gt(events.position, after), lte(events.position, through)))
    .orderBy(asc(events.position));
}

export function selectEventsOfRuns(db: Reader, runIds: Iterable<string>): Promise<EventRow[]> {
  return db.orm.select().from(events).where(among(events.runId, runIds)).orderBy(asc(events.position));
}

export async function pageOfEvents(
  db: Reader,
  { runIds, jobs }: EventFilter,
  after: number,
  limit: number,
): Promise<Rows<ReceivedEventRow>> {
  const filter = and(
    runIds && among(events.runId, runIds),
    jobs && and(among(events.jobName, jobs.names), inEnvironment(events.environment, jobs.environment)),
  );
  const rows = await db.orm
    .select(received)
    .from(events)
    .innerJoin(log, inLog)
    .leftJoin(erasures, ifErased)
    .where(and(filter, gt(events.position, after)))
    .orderBy(asc(events.position))
    .limit(limit);
  return { rows, total: await db.orm.$count(events, filter) };
}

/** The events that completed these runs, oldest first. */
export function selectCompletions(db: Reader, runIds: Iterable<string>): Promise<Pick<EventRow, 'id' | 'runId'>[]> {
  return db.orm
    .select({ id: events.id, runId: events.runId })
    .from(events)
    .where(and(among(events.runId, runIds), eq(events.eventType, 'COMPLETE')))
    .orderBy(asc(events.eventTime), asc(events.id));
}
