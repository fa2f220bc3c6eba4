import { hash, randomBytes } from 'node:crypto';
import { insertLogRows, type LogRow, logSize } from '@/db/queries/log';
import type { Transaction } from '@/db/store';

export type Entry = Pick<LogRow, 'kind' | 'at' | 'source' | 'bytes'>;

const SALT_BYTES = 16;

/** An RFC 9162 leaf hash. It commits to a salted hash of the bytes, so that it outlasts their erasure. */
export function leafHash({ kind, at, source, bytes }: Entry, salt: Buffer): Buffer {
  const content = hash('sha256', Buffer.concat([salt, bytes]), 'hex');
  return hash('sha256', `\0${JSON.stringify([kind, at, source, content])}`, 'buffer');
}

/** Appends the entries and returns the position of the first. Positions start at 0 and have no gaps. */
export async function append(tx: Transaction, entries: Entry[]): Promise<number> {
  const first = await logSize(tx);
  const salts = randomBytes(SALT_BYTES * entries.length);
  await insertLogRows(
    tx,
    entries.map((entry, index) => {
      const salt = salts.subarray(index * SALT_BYTES, (index + 1) * SALT_BYTES);
      return { ...entry, position: first + index, salt, leaf: leafHash(entry, salt) };
    }),
  );
  return first;
}
