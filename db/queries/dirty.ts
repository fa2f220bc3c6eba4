import { and, asc, eq, exists, isNull, lt, lte, min, sql } from 'drizzle-orm';
import { among } from '../dialect';
import { prepared } from '../prepared';
import { excluded, inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { datasets, jobs } from '../schema/lineage';
import { activityRows, dirty, timers } from '../schema/read-models';
import type { Reader, Transaction } from '../store';

/** What can be dirty, in the order in which the projector takes it: each kind reads what those before it have written. */
export const DIRTY_KINDS = [
  'rebuild',
  'audit-event',
  'everything',
  'day',
  'footprint',
  'dataset',
  'job',
  'suggestions',
  'activity',
  'activity-rules',
  'run-finding',
  'job-rules',
  'dataset-rules',
  'finding',
  'inbox',
] as const;
export type DirtyKind = (typeof DIRTY_KINDS)[number];

/** The id of what is dirty as a whole. */
export const WHOLE = [''];

const insertMarks = inserter(dirty, {
  target: [dirty.kind, dirty.id],
  set: { position: excluded(dirty.position) },
  setWhere: lt(excluded(dirty.position), dirty.position),
});
const addTimers = inserter(timers, KEEP_EXISTING);
const putTimers = upserter(timers, [timers.kind, timers.id], [timers.dueAt]);

/** A reader waits for the marks that were made before it began, by their `position`. */
export async function markDirty(
  tx: Transaction,
  kind: DirtyKind,
  ids: Iterable<string>,
  position: number = 0,
): Promise<void> {
  await insertMarks(
    tx,
    [...new Set(ids)].map((id) => ({ kind, id, position })),
  );
}

const isDue = lte(dirty.position, sql.placeholder('through'));
const anyMark = prepared((orm) => orm.select({ id: dirty.id }).from(dirty).where(isDue).limit(1));
const isOfKind = eq(dirty.kind, sql.placeholder('kind'));
const marksOfKind = prepared((orm) =>
  orm
    .select({ id: dirty.id })
    .from(dirty)
    .where(and(isOfKind, isDue))
    .orderBy(asc(dirty.id))
    .limit(sql.placeholder('limit')),
);

export async function isDirty(db: Reader, through: number = Number.MAX_SAFE_INTEGER): Promise<boolean> {
  return (await anyMark(db, { through })).length > 0;
}

const firstKind = prepared((orm) => {
  const marked = (kind: DirtyKind) =>
    exists(
      orm
        .select({ id: dirty.id })
        .from(dirty)
        .where(and(eq(dirty.kind, kind), isDue)),
    );
  const cases = DIRTY_KINDS.map((kind) => sql`when ${marked(kind)} then ${kind}`);
  return orm.select({ kind: sql<DirtyKind | null>`case ${sql.join(cases, sql` `)} end` }).from(sql`(select 1) once`);
});

export async function firstDirtyKind(db: Reader, through: number): Promise<DirtyKind | undefined> {
  return (await firstKind(db, { through }))[0]?.kind ?? undefined;
}

export async function selectMarks(db: Reader, kind: DirtyKind, through: number, limit: number): Promise<string[]> {
  return (await marksOfKind(db, { kind, through, limit })).map(({ id }) => id);
}

const deleteMarks = prepared((orm) =>
  orm
    .delete(dirty)
    .where(and(isOfKind, among(dirty.id, sql.placeholder('ids'))))
    .returning({ id: dirty.id }),
);

/** Removes the marks of these ids, and says which had one. */
export async function clearMarks(tx: Transaction, kind: DirtyKind, ids: string[]): Promise<string[]> {
  return (await deleteMarks(tx, { kind, ids })).map(({ id }) => id);
}

/** The ids of all of production. */
export async function selectAllIds(db: Reader, kind: 'job' | 'dataset' | 'activity'): Promise<string[]> {
  const table = { job: jobs, dataset: datasets, activity: activityRows }[kind];
  const rows = await db.orm
    .select({ id: table.id })
    .from(table)
    .where('environment' in table ? isNull(table.environment) : undefined);
  return rows.map(({ id }) => id);
}

const deleteTimers = prepared((orm) =>
  orm.delete(timers).where(and(eq(timers.kind, sql.placeholder('kind')), among(timers.id, sql.placeholder('ids')))),
);

/** An id with no time has no timer. */
export async function setTimers(tx: Transaction, kind: DirtyKind, due: Map<string, number | null>): Promise<void> {
  const ended = [...due.keys()].filter((id) => due.get(id) === null);
  if (ended.length > 0) await deleteTimers(tx, { kind, ids: ended });
  await putTimers(
    tx,
    [...due].flatMap(([id, dueAt]) => (dueAt === null ? [] : { kind, id, dueAt })),
  );
}

/** Sets a timer for the whole, unless there is one. */
export async function keepTimer(tx: Transaction, kind: DirtyKind, dueAt: number): Promise<void> {
  await addTimers(tx, [{ kind, id: '', dueAt }]);
}

const earliestTimer = prepared((orm) => orm.select({ dueAt: min(timers.dueAt) }).from(timers));

export async function nextTimer(db: Reader): Promise<number> {
  const [row] = await earliestTimer(db);
  return row?.dueAt ?? Number.POSITIVE_INFINITY;
}

export async function fireTimers(tx: Transaction, now: number): Promise<void> {
  const due = lte(timers.dueAt, now);
  await insertMarks(
    tx,
    await tx.orm.select({ kind: timers.kind, id: timers.id, position: sql<number>`0` }).from(timers).where(due),
  );
  await tx.orm.delete(timers).where(due);
}
