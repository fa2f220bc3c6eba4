import { claimTasks } from '@/lib/base/tasks';
import { runConnector } from '../run-connector';

/** Runs the connectors, as the server would, until none is due. */
export async function runDue(store) {
  for (
    let due = await claimTasks(store, 'connector', 50);
    due.length > 0;
    due = await claimTasks(store, 'connector', 50)
  )
    await Promise.all(due.map((task) => runConnector(store, task)));
}
