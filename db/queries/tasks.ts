import { and, asc, eq, lte, type SQL } from 'drizzle-orm';
import { upserter } from '../row-writer';
import { tasks } from '../schema/operation';
import type { Reader, Transaction } from '../store';

export type TaskRow = typeof tasks.$inferSelect;
export type TaskKind = TaskRow['kind'];
type Key = Pick<TaskRow, 'kind' | 'id'>;

const is = ({ kind, id }: Key): SQL | undefined => and(eq(tasks.kind, kind), eq(tasks.id, id));

export const putTasks = upserter(tasks, [tasks.kind, tasks.id], [tasks.attempts, tasks.dueAt, tasks.lease]);

/** Makes them due now. An attempt that is under way loses its lease, so it does not pass for this one. */
export function scheduleTasks(tx: Transaction, kind: TaskKind, subjects: { id: string }[]): Promise<void> {
  const dueAt = Date.now();
  return putTasks(
    tx,
    subjects.map(({ id }) => ({ kind, id, attempts: 0, dueAt, lease: null })),
  );
}

export function selectDueTasks(db: Reader, kind: TaskKind, limit: number): Promise<TaskRow[]> {
  return db.orm
    .select()
    .from(tasks)
    .where(and(eq(tasks.kind, kind), lte(tasks.dueAt, Date.now())))
    .orderBy(asc(tasks.dueAt))
    .limit(limit);
}

export async function selectTask(db: Reader, key: Key): Promise<TaskRow | undefined> {
  return (await db.orm.select().from(tasks).where(is(key)))[0];
}

export async function renewLease(tx: Transaction, kind: TaskKind, lease: string, dueAt: number): Promise<void> {
  await tx.orm
    .update(tasks)
    .set({ dueAt })
    .where(and(eq(tasks.kind, kind), eq(tasks.lease, lease)));
}

export async function deleteTask(tx: Transaction, key: Key): Promise<void> {
  await tx.orm.delete(tasks).where(is(key));
}

export function countTasks(db: Reader, kind: TaskKind): Promise<number> {
  return db.orm.$count(tasks, eq(tasks.kind, kind));
}
