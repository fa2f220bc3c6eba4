import type { SQL } from 'drizzle-orm';
import { and, asc, count, desc, eq, gt, gte, lt, lte, max, ne, sql } from 'drizzle-orm';
import { among, holds, zerosLike } from '../dialect';
import { unpack } from '../packing';
import { prepared } from '../prepared';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { checkpoints, erasures, log, treeNodes } from '../schema/evidence';
import type { Reader, Transaction } from '../store';

export type LogRow = typeof log.$inferSelect;
export type ErasureRow = typeof erasures.$inferSelect;
export type TreeNode = typeof treeNodes.$inferSelect;
/** `bytes` is null where an event was erased, or cannot be unpacked. Of an erased audit event, it is the outline. */
export type ReadEntry = Omit<LogRow, 'bytes'> & { bytes: Buffer | null; erasure: ErasureRow | null };

export const insertLogRows = inserter(log);
const putErasures = upserter(erasures, [erasures.position], [erasures.actPosition, erasures.outline]);
export const insertTreeNodes = inserter(treeNodes);
export const insertCheckpoints = inserter(checkpoints, KEEP_EXISTING);

const lastPosition = prepared((orm) => orm.select({ last: max(log.position) }).from(log));

export async function logSize(db: Reader): Promise<number> {
  const [row] = await lastPosition(db);
  return (row?.last ?? -1) + 1;
}

function unpacked({ kind, bytes }: LogRow): Buffer | null {
  try {
    return kind === 'event' ? unpack(bytes) : bytes;
  } catch {
    return null;
  }
}

async function entries(db: Reader, filter: SQL, limit: number): Promise<ReadEntry[]> {
  const rows = await db.orm
    .select()
    .from(log)
    .leftJoin(erasures, eq(erasures.position, log.position))
    .where(filter)
    .orderBy(asc(log.position))
    .limit(limit);
  return rows.map(({ log: row, erasures: erasure }) => ({
    ...row,
    erasure,
    bytes: erasure ? (row.kind === 'act' ? erasure.outline : null) : unpacked(row),
  }));
}

export function selectEntries(db: Reader, positions: number[]): Promise<ReadEntry[]> {
  return entries(db, among(log.position, positions), positions.length);
}

/** The next entries, as many as `limit` and a few megabytes allow. */
export async function selectEntriesAfter(db: Reader, after: number, limit: number): Promise<ReadEntry[]> {
  const sizes = await db.orm
    .select({ size: sql<number>`length(${log.bytes})` })
    .from(log)
    .where(gt(log.position, after))
    .orderBy(asc(log.position))
    .limit(limit);
  let fitting = 0;
  for (let total = 0; fitting < sizes.length && total < 2 ** 21; fitting++) total += sizes[fitting]?.size ?? 0;
  return entries(db, gt(log.position, after), fitting);
}

export async function selectLeaves(db: Reader, start: number, end: number): Promise<Buffer[]> {
  const rows = await db.orm
    .select({ leaf: log.leaf })
    .from(log)
    .where(and(gte(log.position, start), lt(log.position, end)))
    .orderBy(asc(log.position));
  return rows.map(({ leaf }) => leaf);
}

export async function selectTreeNode(db: Reader, start: number, size: number): Promise<Buffer | undefined> {
  const [row] = await db.orm
    .select()
    .from(treeNodes)
    .where(and(eq(treeNodes.size, size), eq(treeNodes.start, start)));
  return row?.hash;
}

/** Zeros of the same length overwrite the bytes where they lie. A shorter row would move its neighbours and leave copies. */
export async function eraseEntries(tx: Transaction, rows: ErasureRow[]): Promise<void> {
  await putErasures(tx, rows);
  await tx.orm
    .update(log)
    .set({ salt: zerosLike(log.salt), bytes: zerosLike(log.bytes) })
    .where(
      among(
        log.position,
        rows.map((row) => row.position),
      ),
    );
}

/** Newest first. */
export function selectCheckpoints(
  db: Reader,
  limit: number,
  below: number = Number.MAX_SAFE_INTEGER,
): Promise<(typeof checkpoints.$inferSelect)[]> {
  return db.orm
    .select()
    .from(checkpoints)
    .where(lt(checkpoints.size, below))
    .orderBy(desc(checkpoints.size))
    .limit(limit);
}

// A literal, so that the partial index is used.
const isAct = sql`kind = 'act'`;

export interface AuditFilter {
  actorId?: string;
  /** An actor to leave out. */
  without?: string;
  /** Texts that the entry must all hold. */
  holding: string[];
  from?: number;
  to?: number;
}

export type AuditRow = Pick<LogRow, 'position' | 'at' | 'bytes'>;

const content = sql<Buffer>`coalesce(${erasures.outline}, ${log.bytes})`;
const ifErased = eq(erasures.position, log.position);

function fitting({ actorId, without, holding, from, to }: AuditFilter): SQL | undefined {
  return and(
    isAct,
    actorId === undefined ? undefined : eq(log.source, actorId),
    without === undefined ? undefined : ne(log.source, without),
    from === undefined ? undefined : gte(log.at, from),
    to === undefined ? undefined : lte(log.at, to),
    ...holding.map((text) => holds(content, Buffer.from(text))),
  );
}

/** Newest first. */
export function selectAuditEvents(
  db: Reader,
  filter: AuditFilter,
  before: number = Number.MAX_SAFE_INTEGER,
  limit: number = Number.MAX_SAFE_INTEGER,
): Promise<AuditRow[]> {
  return db.orm
    .select({ position: log.position, at: log.at, bytes: content })
    .from(log)
    .leftJoin(erasures, ifErased)
    .where(and(fitting(filter), lt(log.position, before)))
    .orderBy(desc(log.position))
    .limit(limit);
}

export async function countAuditEvents(db: Reader, filter: AuditFilter): Promise<number> {
  const [row] = await db.orm.select({ total: count() }).from(log).leftJoin(erasures, ifErased).where(fitting(filter));
  return row?.total ?? 0;
}

const lastTime = prepared((orm) => orm.select({ at: log.at }).from(log).orderBy(desc(log.position)).limit(1));

/** When the latest entry was made. */
export async function lastEntryTime(db: Reader): Promise<number> {
  const [row] = await lastTime(db);
  return row?.at ?? 0;
}

/** When the first entry was made. */
export async function firstEntryTime(db: Reader): Promise<number> {
  const [row] = await db.orm.select({ at: log.at }).from(log).where(eq(log.position, 0));
  return row?.at ?? 0;
}
