import { deleteAttempts, putAttempts, selectAttempts } from '@/db/queries/auth';
import type { Store } from '@/db/store';
import { digest } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { DAY_MS } from '@/lib/base/time';

const FREE_ATTEMPTS = 5;
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/**
 * Runs one guess at an account's credentials; `isRight` tells its outcome. It is counted before it is checked, so that guesses
 * sent at once gain nothing. An address without an account is treated alike.
 */
export async function throttled<T>(
  store: Store,
  email: string,
  guess: () => Promise<T>,
  isRight: (result: T) => boolean,
): Promise<T> {
  const id = digest(email);
  await store.transaction(async (tx) => {
    const now = Date.now();
    await deleteAttempts(tx, { before: now - DAY_MS });
    const { failures = 0, at = 0 } = (await selectAttempts(tx, [id]))[0] ?? {};
    const wait = Math.min(FIRST_WAIT_MS * 2 ** (failures - FREE_ATTEMPTS), LONGEST_WAIT_MS);
    if (failures >= FREE_ATTEMPTS && now < at + wait) throw new HttpError(429, 'auth.throttled');
    await putAttempts(tx, [{ id, failures: failures + 1, at: now }]);
  });
  const result = await guess();
  if (isRight(result)) await store.transaction((tx) => deleteAttempts(tx, { id }));
  return result;
}
