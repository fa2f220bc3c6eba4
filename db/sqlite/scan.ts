import type { Connection } from '../engine';

export function scanning(execute: Connection['execute']): Connection['scan'] {
  return async function* (table, columns, rowsAtOnce) {
    const statement = `select ${columns}, rowid from ${table} where rowid > ? order by rowid limit ${rowsAtOnce}`;
    for (let after: unknown = -1; ; ) {
      const rows = (await execute(statement, [after], 'all')) as unknown[][];
      if (rows.length === 0) return;
      for (const row of rows) after = row.pop();
      yield rows;
    }
  };
}
