import { parse, stringify } from 'lossless-json';
import { insertConnectorStates, selectConnectorStates, updateConnectorState } from '@/db/queries/connectors';
import { countUnreadRows } from '@/db/queries/unread-rows';
import type { Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { parseInput } from '@/lib/base/http-error';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { type ConnectorKind, connectorValuesSchema, firstState, type Turn, webAddressSchema } from '../connector';
import { bearer, call } from '../http';
import { type Stretch, takeIn } from '../made-events';

/** How many events Marquez held between two times. */
interface Tally {
  after: string;
  before: string;
  count: number;
}

/** The time of the last event read, how many with that very time were read, and how many in this round. */
interface Bookmark {
  after: string;
  offset: number;
  read: number;
  total: number;
  /** As counted before this round began. */
  stretches?: Tally[];
  finished?: boolean;
}

interface Listed {
  eventTime: string;
  eventType?: string;
  run?: { runId?: string };
}

const END = '2100-01-01T00:00:00Z';
const PAGE = 200;

async function page(
  { connector, secret }: Turn<Bookmark>,
  after: string,
  offset: number,
  limit: number,
  before: string = END,
): Promise<{ events: Listed[]; totalCount: unknown }> {
  const query = new URLSearchParams({
    after,
    before,
    offset: String(offset),
    limit: String(limit),
    sortDirection: 'asc',
  });
  // Not JSON.parse: counters reach 2^63.
  const answer = parse(
    (await call(`${connector.url}/api/v1/events/lineage?${query}`, 'GET', bearer(secret))).text,
  ) as Awaited<ReturnType<typeof page>>;
  if (!Array.isArray(answer?.events)) throw new Error('This does not answer as Marquez’s events API does.');
  return answer;
}

const countOf = async (turn: Turn<Bookmark>, after: string, before: string): Promise<number> =>
  Number((await page(turn, after, 0, 1, before)).totalCount) || 0;

/** Marquez lists events by their own time alone. One that arrived late shows only in that a count has grown. */
async function nextRound(turn: Turn<Bookmark>): Promise<Bookmark> {
  const since = `${turn.connector.since ?? '1970-01-01'}T00:00:00Z`;
  const now = Date.now();
  const times = [4096, 1024, 256, 64, 16, 4, 1, 0].map((hours) => isoTime(now - hours * HOUR_MS));
  const starts = [since, ...times.filter((time) => time > since)];
  const stretches: Tally[] = [];
  for (const [index, after] of starts.entries()) {
    const before = starts[index + 1] ?? END;
    stretches.push({ after, before, count: await countOf(turn, after, before) });
  }
  let { after, offset } = turn.cursor?.stretches ? turn.cursor : { after: since, offset: 0 };
  for (const held of turn.cursor?.stretches ?? [])
    if (Date.parse(held.after) <= Date.parse(after) && (await countOf(turn, held.after, held.before)) > held.count)
      [after, offset] = [held.after, 0];
  return { after, offset, read: 0, total: 0, stretches };
}

async function take({ store, connector }: Turn<Bookmark>, events: Listed[]): Promise<void> {
  const times = events.map(({ eventTime }) => Date.parse(eventTime)).filter(Number.isFinite);
  const readings = events.map((event) => ({
    place: `${event.eventType ?? 'event'} of run ${event.run?.runId} at ${event.eventTime}`,
    events: [stringify(event) ?? ''],
  }));
  const stretch = times.length > 0 ? { from: Math.min(...times), to: Math.max(...times) + 1 } : undefined;
  await takeIn(store, connector.id, readings, stretch);
}

async function readStretch(turn: Turn<Bookmark>, { from, to }: Stretch): Promise<void> {
  for (let offset = 0, more = true; more; offset += PAGE) {
    const { events } = await page(turn, isoTime(from), offset, PAGE, isoTime(to));
    await take(turn, events);
    more = events.length === PAGE;
  }
}

export const marquezBackfill: ConnectorKind<Bookmark> = {
  needs: [],
  takes: ['secret', 'since'],
  everyMs: HOUR_MS,
  test: (turn) => page(turn, '1970-01-01T00:00:00Z', 0, 1),
  async step(turn) {
    const { after, offset, stretches, ...sofar } =
      turn.cursor?.stretches && !turn.cursor.finished ? turn.cursor : await nextRound(turn);
    const { events, totalCount } = await page(turn, after, offset, PAGE);
    await take(turn, events);
    const last = events.at(-1)?.eventTime ?? after;
    const tied = events.filter(({ eventTime }) => eventTime === last).length;
    const read = sofar.read + events.length;
    const finished = events.length === 0;
    // Its count includes the job and dataset events, which it never hands out.
    const total = finished ? read : Math.max(sofar.total, read, sofar.read - offset + (Number(totalCount) || 0));
    const next = { after: last, offset: tied + (last === after ? offset : 0), read, total, stretches, finished };
    await turn.save(next, `${read} / ${total}`);
    return !finished;
  },
  readStretch,
};

/** The same backfill from the command line. It carries on where an earlier one from this address stopped, and returns how many events are unread. */
export async function backfillNow(
  store: Store,
  url: string,
  secret: string | undefined,
  onProgress: (progress: string) => void,
): Promise<number> {
  const values = parseInput(connectorValuesSchema, { type: 'marquez', name: 'Marquez', url });
  parseInput(webAddressSchema, values);
  const connector = { ...values, id: `marquez-${digest(url)}` };
  const save = (cursor: Bookmark, progress = ''): Promise<void> =>
    store.transaction((tx) => updateConnectorState(tx, connector.id, { cursor })).then(() => onProgress(progress));
  await store.transaction((tx) => insertConnectorStates(tx, [firstState(connector.id)]));
  const cursor = async (): Promise<Bookmark | null> =>
    byId(await selectConnectorStates(store)).get(connector.id)?.cursor as Bookmark | null;
  const { signal } = new AbortController();
  while (await marquezBackfill.step({ store, connector, secret, signal, cursor: await cursor(), save }));
  return byId(await countUnreadRows(store)).get(connector.id)?.unread ?? 0;
}
