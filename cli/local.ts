import type { Store } from '@/db/store';
import { currentStore } from '@/lib/base/installation';

/** Runs a verb on the data folder. That is safe while a server runs on it. */
export async function locally(work: (store: Store) => Promise<void>): Promise<void> {
  const store = currentStore();
  await work(store).finally(() => store.close());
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
