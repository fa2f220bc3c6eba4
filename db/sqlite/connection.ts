import Database from 'better-sqlite3';
import { gt, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import { storedColumns } from '../row-reader';
import type { Reader } from '../store';
import { UNRESTRICTED } from '../visibility';

const MAX_STATEMENTS = 500;

export type Connection = Reader & { database: Database.Database };

export function openSqlite(file: string): Database.Database {
  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // A reopened WAL database may fall back to NORMAL, which loses acknowledged commits at a power cut.
  database.pragma('synchronous = FULL');
  // The journal grows while a backup reads, and would keep that size for ever.
  database.pragma(`journal_size_limit = ${2 ** 24}`);
  // Without this, INSERT OR REPLACE passes the append-only triggers.
  database.pragma('recursive_triggers = ON');
  database.pragma('secure_delete = ON');
  // Every commit empties a reader's cache, so a large one only holds memory.
  database.pragma('cache_size = -2000');
  return database;
}

/**
 * better-sqlite3 blocks the thread, so work that has gone on for `turnMs` calls `pause` to let waiting requests in.
 * Drizzle's proxy driver makes it asynchronous, as PostgreSQL's is.
 */
export function connectionTo(
  database: Database.Database,
  pause?: () => Promise<unknown>,
  turnMs: number = 10,
): Connection {
  const prepared = new Map<string, Database.Statement>();
  const prepare = (text: string): Database.Statement => {
    let statement = prepared.get(text);
    if (!statement) {
      if (prepared.size >= MAX_STATEMENTS) prepared.clear();
      // SQLite plans a statement again whenever a bare limit is bound.
      statement = database.prepare(text.replaceAll(' limit ?', ' limit +?'));
      if (statement.reader) statement.raw();
      prepared.set(text, statement);
    }
    return statement;
  };
  let since = 0;
  const isTurnOver = (): boolean => pause !== undefined && performance.now() - since > turnMs;
  const nextTurn = async (): Promise<void> => {
    await pause?.();
    since = performance.now();
  };
  const orm = drizzle(async (text, parameters) => {
    if (isTurnOver()) await nextTurn();
    const statement = prepare(text);
    if (statement.reader) return { rows: statement.all(parameters) };
    statement.run(parameters);
    return { rows: [] };
  });
  return {
    engine: 'sqlite',
    database,
    orm,
    visibility: UNRESTRICTED,
    async run(statement) {
      if (!database.inTransaction) since = performance.now();
      database.exec(statement);
    },
    async runEach(text, values) {
      if (isTurnOver()) await nextTurn();
      const statement = prepare(text);
      for (const own of values) statement.run(...own);
    },
    async *scan(table, rowsAtOnce) {
      const rowid = sql<number>`rowid`;
      for (let after: number | undefined = -1; after !== undefined; ) {
        const rows: { rowid: number }[] = await orm
          .select({ ...storedColumns(table), rowid })
          .from(table)
          .where(gt(rowid, after))
          .orderBy(rowid)
          .limit(rowsAtOnce);
        after = rows.at(-1)?.rowid;
        yield rows;
      }
    },
  };
}
