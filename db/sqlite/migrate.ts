import type Database from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';

/** Applies missing migrations under the write lock, so two processes may start at once. `user_version` counts them. */
export function migrate(database: Database.Database, migrationsFolder: string): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  const applied = (): number => database.pragma('user_version', { simple: true }) as number;
  if (applied() > migrations.length) {
    throw new Error(
      `${database.name} was written by a newer Nachweis (format ${applied()}; this one reads up to ${migrations.length}). Upgrade Nachweis.`,
    );
  }
  if (applied() === migrations.length) return;
  database
    .transaction(() => {
      for (const migration of migrations.slice(applied())) database.exec(migration.sql.join('\n'));
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
