import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import type { HistoryRow } from '@/db/queries/history';
import { selectHistoryAfter } from '@/db/queries/history';
import { selectEntries } from '@/db/queries/log';
import type { Reader, Transaction } from '@/db/store';
import { digest } from '@/lib/base/digest';
import type { LoggedAuditEvent } from './audit-events';
import { recordAct, SYSTEM } from './audit-events';
import { collection } from './documents';
import { chained, historyHead } from './history';
import { fault, parseAuditEvent } from './verify-entries';

const STEP = 500;
const SEAL = 'sole';

const sealDocuments = collection('history-seal', z.object({ size: z.int(), hash: z.string() }));

/** Enters the history's head in the log, which checkpoints and exports sign. */
export async function sealHistory(tx: Transaction): Promise<void> {
  const { size, hash } = await historyHead(tx);
  if (size > ((await sealDocuments.get(tx, SEAL))?.body.size ?? 0))
    await recordAct(tx, SYSTEM, { action: 'history.seal', changes: [sealDocuments.change(SEAL, { size, hash })] });
}

/** A body that an erasure changed is the one that the erasure's audit event names. */
async function isAsErased(
  db: Reader,
  erasures: Map<number, LoggedAuditEvent | null>,
  row: HistoryRow,
): Promise<boolean> {
  const position = row.erasedBy ?? -1;
  if (!erasures.has(position)) {
    const [entry] = await selectEntries(db, [position]);
    erasures.set(position, entry?.kind === 'act' && entry.bytes ? parseAuditEvent(entry.bytes) : null);
  }
  const { action, detail } = erasures.get(position) ?? {};
  const bodies = detail?.history as Record<number, string> | undefined;
  return action === 'events.erase' && (bodies ? bodies[row.position] === digest(row.body) : row.body === null);
}

/** Works the hash chain out again, and holds it against its head and its last seal. `db` must be a snapshot. */
export async function verifyHistory(db: Reader): Promise<void> {
  const head = await historyHead(db);
  const seal = (await sealDocuments.get(db, SEAL))?.body;
  const ends = new Map<string, number | null>();
  const erasures = new Map<number, LoggedAuditEvent | null>();
  let size = 0;
  let hash = '';
  for (
    let rows = await selectHistoryAfter(db, -1, STEP);
    rows.length > 0;
    rows = await selectHistoryAfter(db, size - 1, STEP)
  ) {
    for (const row of rows) {
      const key = `${row.kind} ${row.id}`;
      const follows = !ends.has(key) || ends.get(key) === row.validFrom;
      const whole =
        row.erasedBy === null ? row.digest === digest(row.gist, row.body) : await isAsErased(db, erasures, row);
      hash = chained(hash, row);
      ends.set(key, row.validTo);
      if (row.position !== size++ || !follows || !whole || (size === seal?.size && hash !== seal.hash))
        throw fault('verify.history', { index: size - 1 });
    }
    await yieldToOthers();
  }
  if (hash !== head.hash || size < (seal?.size ?? 0) || [...ends.values()].some((end) => end !== null))
    throw fault('verify.history', { index: size });
}
