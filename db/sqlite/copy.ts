import Database from 'better-sqlite3';

/** Copies a database with SQLite's backup API, which is safe while either file is in use. */
export async function copyDatabase(from: string, to: string): Promise<void> {
  const source = new Database(from, { fileMustExist: true, timeout: 30_000 });
  // All pages in one step: between steps, any write would make it start again.
  await source.backup(to, { progress: () => 2 ** 31 - 1 }).finally(() => source.close());
}

/** SQLite's first complaint about the file's structure, or null. */
export function damageIn(file: string): string | null {
  const database = new Database(file, { fileMustExist: true });
  try {
    const verdict = database.pragma('integrity_check(1)', { simple: true });
    if (verdict !== 'ok') return String(verdict);
    return database.prepare("select 1 from sqlite_master where name = 'tree_nodes'").get()
      ? null
      : 'it is no Nachweis database';
  } catch (error) {
    return (error as Error).message;
  } finally {
    database.close();
  }
}
