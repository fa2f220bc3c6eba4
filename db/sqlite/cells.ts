/** Rows of one width, end to end. Between threads this is copied several times faster than a list of lists. */
export interface Cells {
  count: number;
  cells: unknown[];
}

export function toCells(rows: unknown[][]): Cells {
  // V8 copies a list that was made by `map` or filled by index key by key, like any object.
  const cells: unknown[] = [];
  for (const row of rows) for (const cell of row) cells.push(cell);
  return { count: rows.length, cells };
}

export function toRows({ count, cells }: Cells): unknown[][] {
  const width = cells.length / count;
  const rows: unknown[][] = [];
  for (let row = 0; row < count; row++) rows.push(cells.slice(row * width, (row + 1) * width));
  return rows;
}
