import { readMigrationFiles } from 'drizzle-orm/migrator';
import type pg from 'pg';

/** The number of an advisory lock. Any would do that no other program in the database uses. */
const MIGRATING = 30_2016_679;

/** Applies missing migrations in one transaction, under a lock, so that servers may start at once. */
export async function migrate(client: pg.ClientBase, migrationsFolder: string): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder });
  const applied = async (): Promise<number> => {
    const found = await client.query(
      "select from pg_tables where schemaname = current_schema() and tablename = 'nachweis_state'",
    );
    const format: number = found.rowCount
      ? (await client.query('select format from nachweis_state')).rows[0].format
      : 0;
    if (format > migrations.length)
      throw new Error(
        `The PostgreSQL database was written by a newer Nachweis (format ${format}; this one reads up to ${migrations.length}). Upgrade Nachweis.`,
      );
    return format;
  };
  if ((await applied()) === migrations.length) return;
  const [{ server_encoding: encoding }] = (await client.query('show server_encoding')).rows;
  if (encoding !== 'UTF8') throw new Error(`The PostgreSQL database is encoded as ${encoding}. Nachweis needs UTF8.`);
  try {
    await client.query(`begin isolation level read committed; select pg_advisory_xact_lock(${MIGRATING})`);
    const format = await applied();
    if (format === 0) await client.query('create table nachweis_state as select 0 as format, 0::bigint as commits');
    // This takes the write lock too.
    await client.query(`update nachweis_state set format = ${migrations.length}`);
    for (const migration of migrations.slice(format)) await client.query(migration.sql.join('\n'));
    await client.query('commit');
  } catch (error) {
    await client.query('rollback').catch(() => undefined);
    throw error;
  }
}
