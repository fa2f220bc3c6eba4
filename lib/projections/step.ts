import type { Transaction } from '@/db/store';

/** Works out again what these ids stand for, and marks what depends on them. `now` is the time that the result is known from. */
export type Step = (tx: Transaction, ids: string[], now: number) => Promise<void>;
