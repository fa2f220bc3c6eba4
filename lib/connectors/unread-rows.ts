import { z } from 'zod';
import { scheduleTasks } from '@/db/queries/tasks';
import {
  askAgain,
  countUnreadRows,
  deleteUnreadRowsOf,
  pageOfUnreadRows,
  selectAskedAgain,
  settleAsked,
} from '@/db/queries/unread-rows';
import type { Reader, Store } from '@/db/store';
import { byId, idsOf, uniqueBy } from '@/lib/base/collections';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import type { ConnectorKind, Turn } from './connector';
import { getConnector, listConnectors } from './connectors';
import { takeIn } from './made-events';

export const unreadRowSchema = z.object({
  id: z.string(),
  sourceId: z.string(),
  place: z.string().describe('Where the source has it, such as a query id or an offset'),
  cause: z.string(),
  firstSeen: z.string(),
  waiting: z.boolean().describe('It is about to be read again'),
});
export const unreadCountSchema = z.object({ rows: z.int() });

const STEP = 50;

export function listUnreadRows(
  db: Reader,
  t: Translator,
  query: PageQuery & { sourceId?: string },
): Promise<Page<z.infer<typeof unreadRowSchema>>> {
  return offsetPage(
    query,
    (slice) => pageOfUnreadRows(db, query.sourceId, slice),
    (rows) =>
      rows.map(({ cause, at, again, ...row }) => ({
        ...row,
        cause: t.say(cause),
        firstSeen: isoTime(at),
        waiting: again,
      })),
  );
}

const countOf = async (db: Reader, id: string): Promise<number> => byId(await countUnreadRows(db)).get(id)?.unread ?? 0;

/** The connector does it at the start of its next turn, which is now. */
export function askToReadAgain(store: Store, actor: Actor, id: string): Promise<{ rows: number }> {
  return store.transaction(async (tx) => {
    const { name } = await getConnector(tx, id);
    const rows = await countOf(tx, id);
    await askAgain(tx, id);
    await scheduleTasks(tx, 'connector', [{ id }]);
    await recordAct(tx, actor, { action: 'connector.read-again', detail: { id, name, rows } });
    return { rows };
  });
}

export function discardUnreadRows(store: Store, actor: Actor, id: string, reason: string): Promise<{ rows: number }> {
  return store.transaction(async (tx) => {
    const rows = await countOf(tx, id);
    const name = byId(await listConnectors(tx)).get(id)?.name ?? id;
    await deleteUnreadRowsOf(tx, id);
    if (rows > 0) await recordAct(tx, actor, { action: 'connector.discard', detail: { id, name, rows, reason } });
    return { rows };
  });
}

/** Reads the rows that were asked for. One that the source no longer has stays, with its cause. */
export async function readAgain(kind: ConnectorKind<never>, turn: Turn<never>): Promise<void> {
  const { store, connector } = turn;
  for (;;) {
    const rows = await selectAskedAgain(store, connector.id, STEP);
    if (rows.length === 0) return;
    const kept = rows.flatMap(({ place, content }) => (content ? { place, content, events: [content] } : []));
    await takeIn(store, connector.id, kept);
    for (const { stretchFrom: from, stretchTo: to } of uniqueBy(rows, (row) => `${row.stretchFrom} ${row.stretchTo}`))
      if (from !== null && to !== null) await kind.readStretch?.(turn, { from, to });
    await store.transaction((tx) => settleAsked(tx, idsOf(rows)));
  }
}
