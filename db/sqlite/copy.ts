import Database from 'better-sqlite3';

const PAGES_PER_STEP = 2000;

/** Copies a database with SQLite's backup API, which is safe while either file is in use. */
export async function copyDatabase(from: string, to: string, afterStep: () => void = () => {}): Promise<void> {
  const source = new Database(from, { fileMustExist: true, timeout: 30_000 });
  const progress = (): number => {
    afterStep();
    return PAGES_PER_STEP;
  };
  try {
    // Without a read that stays open, any write between two steps would make it start again.
    source.exec('begin; select 1 from sqlite_master');
    await source.backup(to, { progress });
  } finally {
    source.close();
  }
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

/** Whether `nachweis move` has taken this file's installation to PostgreSQL, and left it in there too. */
export function hasMoved(file: string): boolean {
  const database = new Database(file, { fileMustExist: true });
  try {
    return database.prepare("select 1 from sqlite_master, log where name = 'log_moved'").get() !== undefined;
  } finally {
    database.close();
  }
}
