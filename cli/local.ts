import type { Store } from '@/db/store';
import { currentStore } from '@/lib/base/installation';
import { finishUpgrade } from '@/lib/ingest/rebuild';

/** Runs a verb on the data folder. That is safe while a server runs on it. */
export async function locally(work: (store: Store) => Promise<void>): Promise<void> {
  return onTheLog(async () => work(await upgradedStore()));
}

/** The same for a verb that reads no projections, and must work on a log too damaged to make them from. */
export function onTheLog<T>(work: (store: Store) => Promise<T>): Promise<T> {
  const store = currentStore();
  return work(store).finally(() => store.close());
}

export async function upgradedStore(): Promise<Store> {
  const store = currentStore();
  await finishUpgrade(store, (entries) => warn(`Upgrading: reading ${entries} log entries again.`));
  return store;
}

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

/** Text from a file must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function warn(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}
