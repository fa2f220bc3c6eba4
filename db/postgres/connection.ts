import pg from 'pg';
import { type Connection, UNREACHABLE } from '../engine';
import { withPacked } from '../packing';
import { inBulk, translate } from './statement';
import { toPostgres } from './values';

/** Whatever the driver throws without an answer from the server is about the way there. */
export function named(error: unknown): unknown {
  if (error instanceof pg.DatabaseError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  return Object.assign(new Error(`PostgreSQL cannot be reached: ${message || code}`), { code: UNREACHABLE });
}

export function connectionTo(client: Pick<pg.Pool, 'query'>): Connection {
  /** The failure of a write that nobody waited for. The server refuses all that follows, without saying why. */
  let failure: unknown;
  const query = (statement: string, parameters: unknown[]): Promise<pg.QueryArrayResult> => {
    const { text, lists } = translate(statement);
    const values = parameters.map((value, at) =>
      lists.has(at) ? JSON.parse(value as string).map(toPostgres) : toPostgres(value),
    );
    return client.query({ text, values, rowMode: 'array' });
  };
  const connection: Connection = {
    async execute(statement, parameters, method) {
      const { rows = [], command } = await query(statement, parameters).catch((error) =>
        Promise.reject(failure ?? named(error)),
      );
      if (statement === 'commit' && command !== 'COMMIT') throw failure ?? new Error('the transaction had failed');
      if (statement.startsWith('rollback')) failure = undefined;
      return (method === 'get' ? rows[0] : rows) as unknown[];
    },
    async executeEach(statement, parameterRows) {
      for (const [text, parameters] of inBulk(statement, parameterRows.map(withPacked))) {
        query(text, parameters).catch((error) => {
          failure ??= named(error);
        });
      }
    },
    async *scan(table, columns, rowsAtOnce) {
      await connection.execute(`declare scan no scroll cursor for select ${columns} from ${table}`, [], 'run');
      for (;;) {
        const rows = (await connection.execute(`fetch ${rowsAtOnce} from scan`, [], 'all')) as unknown[][];
        if (rows.length === 0) break;
        yield rows;
      }
      await connection.execute('close scan', [], 'run');
    },
  };
  return connection;
}
