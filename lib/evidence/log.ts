import { hash, randomBytes } from 'node:crypto';
import { readValue, writeValue } from '@/db/queries/installation';
import type { LogRow } from '@/db/queries/log';
import { insertLogRows, insertTreeNodes } from '@/db/queries/log';
import type { Reader, Transaction } from '@/db/store';
import { grow, hashLeaf } from './merkle';

/** An event is stored `packed`. Its leaf commits to its `bytes`. */
export type Entry = Pick<LogRow, 'at' | 'source' | 'bytes'> & ({ kind: 'act' } | { kind: 'event'; packed: Buffer });

const SALT_BYTES = 16;
/** Smaller subtrees are worked out from their leaves. */
export const SMALLEST_STORED = 16;

export function contentHash(salt: Buffer, bytes: Buffer): string {
  return hash('sha256', Buffer.concat([salt, bytes]), 'hex');
}

/** A leaf commits to a salted hash of the bytes, so that it outlasts their erasure. */
export function leafHash(
  { position, kind, at, source }: Pick<LogRow, 'position' | 'kind' | 'at' | 'source'>,
  content: string,
): Buffer {
  return hashLeaf(Buffer.from(JSON.stringify([position, kind, at, source, content])));
}

/** The tree as the last commit left it. It is kept apart from the entries, so that it shows when they are cut short. */
export async function logHead(db: Reader): Promise<{ size: number; frontier: Buffer[] }> {
  const [size = 0, ...frontier] = (await readValue(db, 'log-head'))?.split(' ') ?? [];
  return { size: Number(size), frontier: frontier.map((node) => Buffer.from(node, 'hex')) };
}

/** Appends the entries and returns the position of the first. Positions start at 0 and have no gaps. */
export async function append(tx: Transaction, entries: Entry[]): Promise<number> {
  const { size, frontier } = await logHead(tx);
  if (entries.length === 0) return size;
  const salts = randomBytes(SALT_BYTES * entries.length);
  const rows = entries.map((entry, index) => {
    const { kind, at, source, bytes } = entry;
    const position = size + index;
    const salt = salts.subarray(index * SALT_BYTES, (index + 1) * SALT_BYTES);
    return {
      position,
      kind,
      at,
      source,
      bytes: entry.kind === 'event' ? entry.packed : bytes,
      salt,
      leaf: leafHash({ position, kind, at, source }, contentHash(salt, bytes)),
    };
  });
  await insertLogRows(tx, rows);
  await insertTreeNodes(
    tx,
    rows.flatMap(({ position, leaf }) => grow(frontier, position, leaf)).filter((node) => node.size >= SMALLEST_STORED),
  );
  await writeValue(tx, 'log-head', [size + rows.length, ...frontier.map((node) => node.toString('hex'))].join(' '));
  return size;
}
