import { parse, stringify } from 'lossless-json';
import { insertConnectorStates, selectConnectorStates, updateConnectorState } from '@/db/queries/connectors';
import type { Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { parseInput } from '@/lib/base/http-error';
import { HOUR_MS } from '@/lib/base/time';
import { type ConnectorKind, connectorValuesSchema, firstState, type Turn } from '../connector';
import { bearer, call } from '../http';
import { ingestMade } from '../made-events';

/** The time of the last event read, how many with that very time were read, and how many in all. */
interface Bookmark {
  after: string;
  offset: number;
  read: number;
  total: number;
}

const PAGE = 200;

async function page(
  { connector, secret }: Turn<Bookmark>,
  after: string,
  offset: number,
  limit: number,
): Promise<{ events: { eventTime: string }[]; totalCount: unknown }> {
  const query = new URLSearchParams({
    after,
    before: '2100-01-01T00:00:00Z',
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

export const marquezBackfill: ConnectorKind<Bookmark> = {
  needs: [],
  takes: ['secret', 'since'],
  everyMs: HOUR_MS,
  test: (turn) => page(turn, '1970-01-01T00:00:00Z', 0, 1),
  async step(turn) {
    const since = `${turn.connector.since ?? '1970-01-01'}T00:00:00Z`;
    const { after, offset, read, total } = turn.cursor ?? { after: since, offset: 0, read: 0, total: 0 };
    const { events, totalCount } = await page(turn, after, offset, PAGE);
    const texts = events.map((event) => stringify(event) ?? '');
    await ingestMade(turn.store, turn.connector.id, texts);
    const last = events.at(-1)?.eventTime ?? after;
    const tied = events.filter(({ eventTime }) => eventTime === last).length;
    const next = {
      after: last,
      offset: tied + (last === after ? offset : 0),
      read: read + events.length,
      total: Math.max(total, read + events.length, read - offset + (Number(totalCount) || 0)),
    };
    await turn.save(next, `${next.read} / ${next.total}`);
    return events.length > 0;
  },
};

/** The same backfill from the command line. It carries on where an earlier one from this address stopped. */
export async function backfillNow(
  store: Store,
  url: string,
  secret: string | undefined,
  onProgress: (progress: string) => void,
): Promise<void> {
  const values = parseInput(connectorValuesSchema, { type: 'marquez', name: 'Marquez', url });
  const connector = { ...values, id: `marquez-${digest(url)}` };
  const save = (cursor: Bookmark, progress = ''): Promise<void> =>
    store.transaction((tx) => updateConnectorState(tx, connector.id, { cursor })).then(() => onProgress(progress));
  await store.transaction((tx) => insertConnectorStates(tx, [firstState(connector.id)]));
  const cursor = async (): Promise<Bookmark | null> =>
    byId(await selectConnectorStates(store)).get(connector.id)?.cursor as Bookmark | null;
  while (await marquezBackfill.step({ store, connector, secret, cursor: await cursor(), save }));
}
