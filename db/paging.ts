import { and, type SQL } from 'drizzle-orm';
import type { SQLiteTable } from 'drizzle-orm/sqlite-core';
import type { Reader } from './store';

export interface Slice {
  limit: number;
  offset: number;
}

export interface Rows<Row> {
  rows: Row[];
  total: number;
}

/** Every row. */
export const UNPAGED: Slice = { limit: Number.MAX_SAFE_INTEGER, offset: 0 };

/** A page of a table, by position or `after` a cursor, and how many rows fit in all, unless that `total` is known. */
export async function selectPage<Table extends SQLiteTable>(
  db: Reader,
  table: Table,
  where: SQL | undefined,
  order: SQL[],
  { limit, offset = 0, after, total }: { limit: number; offset?: number; after?: SQL; total?: number },
): Promise<Rows<Table['$inferSelect']>> {
  const fitting = db.orm.select().from<SQLiteTable>(table).where(and(where, after));
  const rows = await fitting
    .orderBy(...order)
    .limit(limit)
    .offset(offset);
  const isAll = rows.length < limit && offset === 0 && !after;
  return { rows, total: isAll ? rows.length : (total ?? (await db.orm.$count(table, where))) };
}
