import Database from 'better-sqlite3';
import type { Connection } from '../engine';
import { withPacked } from '../packing';
import { scanning } from './scan';

const MAX_STATEMENTS = 500;

export function openSqlite(file: string): Database.Database {
  const database = new Database(file, { timeout: 10_000 });
  database.pragma('journal_mode = WAL');
  // A reopened WAL database may fall back to NORMAL, which loses acknowledged commits at a power cut.
  database.pragma('synchronous = FULL');
  // Without this, INSERT OR REPLACE passes the append-only triggers.
  database.pragma('recursive_triggers = ON');
  database.pragma('secure_delete = ON');
  // Every commit empties a reader's cache, so a large one only holds memory.
  database.pragma('cache_size = -2000');
  return database;
}

export function connectionTo(database: Database.Database): Connection {
  const prepared = new Map<string, Database.Statement>();
  const prepare = (text: string): Database.Statement => {
    let statement = prepared.get(text);
    if (!statement) {
      if (prepared.size >= MAX_STATEMENTS) prepared.clear();
      statement = database.prepare(text);
      if (statement.reader) statement.raw();
      prepared.set(text, statement);
    }
    return statement;
  };
  const execute: Connection['execute'] = async (text, parameters, method) => {
    const statement = prepare(text);
    if (statement.reader)
      return (method === 'get' ? statement.get(parameters) : statement.all(parameters)) as unknown[];
    statement.run(parameters);
    return [];
  };
  return {
    execute,
    scan: scanning(execute),
    async executeEach(text, parameterRows) {
      const statement = prepare(text);
      for (const parameters of parameterRows) statement.run(...withPacked(parameters));
    },
  };
}
