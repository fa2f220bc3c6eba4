import type { Reader, Store } from '@/db/store';
import { isoDate } from './time';

/**
 * Keeps what `load` read until anything is committed or the date changes, so the answer is never stale. Callers share
 * the value and must not change it. Inside a transaction or a snapshot it reads afresh.
 */
export function remembered<T>(load: (db: Reader) => Promise<T>): (db: Reader | Store) => Promise<T> {
  const held = new WeakMap<Store, { state: string; value: Promise<T> }>();
  return async (db) => {
    if (!('snapshot' in db)) return load(db);
    const state = `${await db.version()} ${isoDate(Date.now())}`;
    const last = held.get(db);
    if (last?.state === state) return last.value;
    const value = db.snapshot(load);
    held.set(db, { state, value });
    value.catch(() => held.delete(db));
    return value;
  };
}
