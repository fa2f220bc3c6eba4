import { appendHistory, type HistoryKind, type HistoryRow, selectGists, selectHistoryAt } from '@/db/queries/history';
import { readValue, writeValue } from '@/db/queries/installation';
import type { Reader, Transaction } from '@/db/store';
import { digest, sha256 } from '@/lib/base/digest';

/** The end of the hash chain through the history, and the time that no later row may begin before. */
export interface HistoryHead {
  size: number;
  hash: string;
  at: number;
}

export async function historyHead(db: Reader): Promise<HistoryHead> {
  return JSON.parse((await readValue(db, 'history')) ?? '{"size":0,"hash":"","at":0}');
}

export function chained(hash: string, { position, kind, id, validFrom, digest: content }: HistoryRow): string {
  return sha256(JSON.stringify([hash, position, kind, id, validFrom, content]));
}

/** What is noticed from here on was not known before `at`, though no log entry brought it. */
export async function advanceHistory(tx: Transaction, at: number): Promise<void> {
  const head = await historyHead(tx);
  if (at > head.at) await writeValue(tx, 'history', JSON.stringify({ ...head, at }));
}

/** An installation from before the history was kept has to work out its earlier days from the events' own times. */
export async function predatesHistory(db: Reader, asOf: number): Promise<boolean> {
  return asOf < Number((await readValue(db, 'history-since')) ?? Number.NEGATIVE_INFINITY);
}

export const GONE = digest(null);

/** The states that one kind of thing has had. */
export interface History<State> {
  kind: HistoryKind;
  gistOf(state: State): string;
  /** Notes the states that differ from the last ones. An id without a state is gone. */
  record(tx: Transaction, ids: string[], states: Map<string, State>, at: number): Promise<void>;
  at(db: Reader, asOf: number, ids?: Iterable<string>): Promise<Map<string, State>>;
}

/** Only a change to what `essence` gives makes a new row. */
export function historyOf<State>(
  kind: HistoryKind,
  essence: (state: State) => unknown = (state) => state,
): History<State> {
  const gistOf = (state: State): string => digest(essence(state));
  return {
    kind,
    gistOf,
    async record(tx, ids, states, at) {
      const held = new Map((await selectGists(tx, kind, ids)).map(({ id, gist }) => [id, gist]));
      const changed = [...new Set(ids)]
        .map((id) => {
          const state = states.get(id);
          return { id, state, gist: state ? gistOf(state) : GONE };
        })
        .filter(({ id, gist }) => gist !== (held.get(id) ?? GONE));
      if (changed.length === 0) return;
      const head = await historyHead(tx);
      const validFrom = Math.max(at, head.at);
      const rows = changed.map(({ id, state, gist }, index): HistoryRow => {
        const body = state ? JSON.stringify(state) : null;
        const position = head.size + index;
        return { position, kind, id, validFrom, validTo: null, gist, digest: digest(gist, body), body, erasedBy: null };
      });
      await appendHistory(tx, kind, rows, validFrom);
      const next: HistoryHead = { size: head.size + rows.length, hash: rows.reduce(chained, head.hash), at: validFrom };
      await writeValue(tx, 'history', JSON.stringify(next));
    },
    async at(db, asOf, ids) {
      const rows = await selectHistoryAt(db, kind, asOf, ids);
      return new Map(rows.flatMap(({ id, body }) => (body === null ? [] : [[id, JSON.parse(body)]])));
    },
  };
}
