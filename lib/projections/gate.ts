import type { Store } from '@/db/store';
import type { Permission } from '@/lib/auth/permissions';
import { catchUp, refuseWhileRebuilding } from './projector';

/** These concern the log and the installation, and go on during a rebuild. */
const UNGATED = /^(public|account|access|connectors|sources|events|log|exports:(read|share))/;

export const isGated = (permission: Permission | 'public'): boolean => !UNGATED.test(permission);

/** Runs `work` on read models that are whole and up to date. A rebuild that begins meanwhile makes it fail. */
export async function behindGate<T>(store: Store, work: (store: Store) => Promise<T> | T): Promise<T> {
  await catchUp(store);
  let wrote = false;
  const transaction: Store['transaction'] = (write) =>
    store.transaction(async (tx) => {
      // Later ones may belong to a rebuild that the first has started.
      if (!wrote) await refuseWhileRebuilding(tx);
      wrote = true;
      return write(tx);
    });
  const result = await work({ ...store, transaction });
  if (!wrote) await refuseWhileRebuilding(store);
  return result;
}
