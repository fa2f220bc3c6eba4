import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { selectEntriesAfter, selectTreeNode } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import { groupBy } from '@/lib/base/collections';
import { logHead, SMALLEST_STORED } from './log';
import { grow, rootOf } from './merkle';
import { checkDependents, checkEntry, fault } from './verify-entries';

export interface Head {
  size: number;
  root: string;
}

const STEP = 500;

/**
 * Works the whole tree out again, a step at a time, and holds it against the stored tree and against `earlier` heads.
 * Throws a HttpError that names the first thing that is wrong. `db` must be a snapshot.
 */
export async function verifyLog(db: Reader, earlier: Head[]): Promise<Head & { erased: number }> {
  const frontier = [] as Buffer[];
  const head = await logHead(db);
  const bySize = groupBy(earlier, (one) => one.size);
  let size = 0;
  let erased = 0;

  for (let after = Number.MIN_SAFE_INTEGER; ; after = size - 1) {
    const entries = await selectEntriesAfter(db, after, STEP);
    for (const entry of entries) {
      if (entry.position !== size) throw fault('verify.removed', { index: size });
      checkEntry(entry);
      for (const { start, size: length, hash } of grow(frontier, size++, entry.leaf)) {
        if (length >= SMALLEST_STORED && !(await selectTreeNode(db, start, length))?.equals(hash))
          throw fault('verify.rewritten', { from: start, to: size - 1 });
      }
      if (bySize.get(size)?.some(({ root }) => root !== rootOf(frontier).toString('hex')))
        throw fault('verify.diverges', { size });
      erased += Number(entry.erasure !== null);
    }
    if (entries.length === 0 && size < head.size) throw fault('verify.truncated', { size, expected: head.size });
    await checkDependents(db, entries, after, entries.length > 0 ? size - 1 : Number.MAX_SAFE_INTEGER);
    if (entries.length === 0) break;
    await yieldToOthers();
  }
  const longer = earlier.find((one) => one.size > size);
  if (longer) throw fault('verify.truncated', { size, expected: longer.size });
  if (size !== head.size || !rootOf(frontier).equals(rootOf(head.frontier)))
    throw fault('verify.rewritten', { from: Math.min(head.size, size - (size % SMALLEST_STORED)), to: size - 1 });
  return { size, root: rootOf(frontier).toString('hex'), erased };
}
