import { z } from 'zod';
import type { Rows, Slice } from '@/db/paging';
import { HttpError } from './http-error';

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  cursor: z.string().optional(),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

export interface Page<T> {
  items: T[];
  total: number;
  nextCursor: string | null;
}

export function pageSchema<T>(item: z.ZodType<T>): z.ZodType<Page<T>> {
  return z.object({ items: z.array(item), total: z.int(), nextCursor: z.string().nullable() });
}

export const isNumericCursor = (cursor: string): boolean => /^\d{1,15}$/.test(cursor);

export function numericCursor(cursor: string | undefined): number | undefined {
  if (cursor === undefined) return undefined;
  if (!isNumericCursor(cursor)) throw new HttpError(400, 'refusal.cursor');
  return Number(cursor);
}

/** Pages a list that is small enough to hold. */
export function pageOf<T>(all: T[], { limit, cursor }: PageQuery): Page<T> {
  const start = numericCursor(cursor) ?? 0;
  const end = start + limit;
  return { items: all.slice(start, end), total: all.length, nextCursor: end < all.length ? String(end) : null };
}

/** Pages in the database, by position. */
export async function offsetPage<Row, Item>(
  { limit, cursor }: PageQuery,
  select: (slice: Slice) => Promise<Rows<Row>>,
  describe: (rows: Row[]) => Item[] | Promise<Item[]>,
): Promise<Page<Item>> {
  const offset = numericCursor(cursor) ?? 0;
  const { rows, total } = await select({ limit, offset });
  return { items: await describe(rows), total, nextCursor: offset + limit < total ? String(offset + limit) : null };
}

/** Pages in the database, by asking for one row more than is wanted. */
export async function keysetPage<Row, Item>(
  limit: number,
  select: (limit: number) => Promise<Rows<Row>>,
  cursorOf: (row: Row) => string | number,
  describe: (rows: Row[]) => Item[] | Promise<Item[]>,
): Promise<Page<Item>> {
  const { rows, total } = await select(limit + 1);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: await describe(rows.slice(0, limit)), total, nextCursor: last ? String(cursorOf(last)) : null };
}
