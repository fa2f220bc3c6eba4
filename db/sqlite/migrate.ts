import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';

/** It appears whole or not at all, and `nachweis restore` takes it. */
function copyAside(file: string, format: number): void {
  // The migrating connection holds the write lock, and cannot vacuum inside its transaction.
  const database = new Database(file, { readonly: true });
  const copy = join(dirname(file), `before-upgrade-from-format-${format}.db`);
  const draft = `${copy}.${process.pid}.partial`;
  writeFileSync(draft, '', { mode: 0o600 });
  try {
    database.prepare('vacuum into ?').run(draft);
    renameSync(draft, copy);
  } finally {
    database.close();
    rmSync(draft, { force: true });
  }
}

/** Applies missing migrations under the write lock, so two processes may start at once. `user_version` counts them. */
export function migrate(database: Database.Database, migrationsFolder: string, keepCopy: boolean): void {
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
      if (keepCopy && applied() > 0 && applied() < migrations.length) copyAside(database.name, applied());
      for (const migration of migrations.slice(applied())) database.exec(migration.sql.join('\n'));
      database.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
