import { isStorageFault, withoutQuery } from './engine';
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

/** Runs `work` on all the items under a savepoint. After a fault it halves them, until the one at fault stands alone. */
export async function bisect<Item, Result>(
  tx: Transaction,
  items: Item[],
  work: (items: Item[]) => Promise<Result[]>,
  failed: (item: Item, error: unknown) => Result[],
): Promise<Result[]> {
  const result = await tx.attempt(() => work(items));
  if ('value' in result) return result.value;
  if (isStorageFault(result.error)) throw result.error;
  if (items.length === 1) return failed(items[0] as Item, result.error);
  const first = await bisect(tx, items.slice(0, items.length >> 1), work, failed);
  return [...first, ...(await bisect(tx, items.slice(items.length >> 1), work, failed))];
}
