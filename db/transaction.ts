import { withoutQuery } from './engine';
import type { Reader, Transaction } from './store';

export async function inTransaction<T>(
  connection: Reader,
  begin: () => Promise<void>,
  work: () => Promise<T>,
): Promise<T> {
  try {
    await begin();
    const value = await work();
    await connection.run('commit');
    return value;
  } catch (error) {
    await connection.run('rollback').catch(() => undefined);
    throw withoutQuery(error);
  }
}

export function withSavepoints(connection: Reader): Transaction {
  return {
    ...connection,
    async attempt(work) {
      await connection.run('savepoint attempt');
      const result = await work().then(
        (value) => ({ value }),
        (error: unknown) => ({ error: withoutQuery(error) }),
      );
      // A full disk ends the whole transaction, and the savepoint with it.
      if ('error' in result)
        await connection.run('rollback to savepoint attempt').catch(() => Promise.reject(result.error));
      await connection.run('release savepoint attempt');
      return result;
    },
  };
}
