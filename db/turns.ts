import type { Connection } from './engine';

/** Starts each piece of work once the one before it has ended. */
export function oneAtATime(): <T>(work: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => undefined);
    return result;
  };
}

export async function inTransaction<T>(
  connection: Connection,
  begin: string,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  try {
    await connection.execute(begin, [], 'run');
    const value = await work(connection);
    await connection.execute('commit', [], 'run');
    return value;
  } catch (error) {
    await connection.execute('rollback', [], 'run').catch(() => undefined);
    throw error;
  }
}

/** `Promise.all` for work in one transaction: after a failure the rest must end, or it would write past the rollback. */
export async function together<T extends readonly Promise<unknown>[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
