import { getTableColumns, sql } from 'drizzle-orm';
import type { NodePgClient } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { UNREACHABLE } from '../engine';
import type { Orm, Reader } from '../store';
import { UNRESTRICTED } from '../visibility';
import { postgresDriver } from './driver';
import { fromPostgres, toPostgres } from './values';

/** Whatever the driver throws without an answer from the server is about the way there. */
export function named(error: unknown): unknown {
  if (error instanceof pg.DatabaseError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  return Object.assign(new Error(`PostgreSQL cannot be reached: ${message || code}`), { code: UNREACHABLE });
}

export function connectionTo(client: Pick<pg.Pool, 'query'>, ready?: () => Promise<void>): Reader {
  const query = async (config: pg.QueryConfig, values: unknown[] = []): Promise<pg.QueryResult> => {
    await ready?.();
    return client
      .query({ ...config, types: fromPostgres }, values.map(toPostgres))
      .catch((error) => Promise.reject(named(error)));
  };
  const driver = postgresDriver({ query } as NodePgClient);
  return {
    engine: 'postgres',
    orm: driver as unknown as Orm,
    visibility: UNRESTRICTED,
    async run(text) {
      const { command } = await query({ text });
      // After a failed statement, the server answers a commit by rolling back.
      if (text === 'commit' && command !== 'COMMIT') throw new Error('the transaction had failed');
    },
    async *scan(table, rowsAtOnce) {
      const fields = Object.entries(getTableColumns(table)).map(
        ([field, one]) => sql`${one} as ${sql.identifier(field)}`,
      );
      await driver.execute(sql`declare scan no scroll cursor for select ${sql.join(fields, sql`, `)} from ${table}`);
      for (;;) {
        const { rows } = await query({ text: `fetch ${rowsAtOnce} from scan` });
        if (rows.length === 0) break;
        yield rows;
      }
      await query({ text: 'close scan' });
    },
  };
}
