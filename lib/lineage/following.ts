import { selectDatasets } from '@/db/queries/datasets';
import { selectRevisedBetween } from '@/db/queries/documents';
import { selectEventEntries } from '@/db/queries/events';
import { readValue } from '@/db/queries/installation';
import { logSize, selectLeaves } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { perProcess } from '@/lib/base/per-process';
import { isoDate } from '@/lib/base/time';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { identify, jobIdOf } from './identity';
import { namesIn } from './project-datasets';

/** What the log has gained since an earlier reading. */
export interface News {
  /** Null stands for events without a job. */
  jobIds: Set<string | null>;
  /** The datasets that events named, with every other name of theirs. */
  datasetIds: Set<string>;
  documents: { kind: string; id: string }[];
}

export interface Earlier<T> {
  value: T;
  news: News;
}

interface Mark {
  size: number;
  /** Tells a log that has grown from one that was restored and has grown again. */
  lastLeaf: string | undefined;
  /** Changes when the projections or their meaning change without an entry: in a rebuild, and at midnight. */
  epoch: string;
}

/** Reading more events than these takes longer than starting afresh. */
export const MOST_ENTRIES = 500;

const lastLeafAt = async (db: Reader, size: number): Promise<string | undefined> =>
  (await selectLeaves(db, size - 1, size))[0]?.toString('hex');

async function markOf(db: Reader): Promise<Mark> {
  const size = await logSize(db);
  const epoch = [await readValue(db, 'projections'), await readValue(db, 'rebuild'), isoDate(Date.now())].join();
  return { size, epoch, lastLeaf: await lastLeafAt(db, size) };
}

/** Several followers ask for the same news in a row. */
let latest: { span: string; origin: Reader['origin']; news: News } | undefined;

async function newsBetween(db: Reader, then: Mark, now: Mark): Promise<News | undefined> {
  if (then.epoch !== now.epoch || now.size - then.size > MOST_ENTRIES) return undefined;
  if ((await lastLeafAt(db, then.size)) !== then.lastLeaf) return undefined;
  const span = [now.epoch, then.size, then.lastLeaf, now.size, now.lastLeaf].join();
  if (latest?.span !== span || latest.origin !== db.origin)
    latest = { span, origin: db.origin, news: await readNews(db, then, now) };
  return latest.news;
}

async function readNews(db: Reader, then: Mark, now: Mark): Promise<News> {
  const news: News = { jobIds: new Set(), datasetIds: new Set(), documents: [] };
  for (const { bytes, environment } of await selectEventEntries(db, then.size - 1, now.size - 1)) {
    const event = parseEvent(bytes, environment);
    news.jobIds.add(event.job && jobIdOf(event.job.name));
    for (const name of namesIn(event)) news.datasetIds.add(identify(name).id);
  }
  const roots = (await selectDatasets(db, 'id', news.datasetIds)).map(({ rootId }) => rootId);
  for (const { id } of await selectDatasets(db, 'rootId', roots)) news.datasetIds.add(id);
  return { ...news, documents: await selectRevisedBetween(db, then.size - 1, now.size - 1) };
}

/**
 * Keeps what `load` made of the log, and hands it back with the news so that only their effect is worked out. The answer
 * is never stale. Pages and the API share the value under its `name`, and must not change it. A transaction reads afresh.
 */
export function following<T>(
  name: string,
  load: (db: Reader, earlier?: Earlier<T>) => Promise<T>,
): (db: Reader | Store) => Promise<T> {
  const held = perProcess(`following ${name}`, () => new WeakMap<object, { mark: Mark; value: Promise<T> }>());
  const catchUp = async (db: Reader, mark: Mark, last?: { mark: Mark; value: Promise<T> }): Promise<T> => {
    const value = await last?.value.catch(() => undefined);
    if (!last || value === undefined) return load(db);
    if (sameJson(last.mark, mark)) return value;
    const news = await newsBetween(db, last.mark, mark);
    return load(db, news && { value, news });
  };
  const read = async (db: Reader): Promise<T> => {
    if (!db.origin) return load(db);
    const mark = await markOf(db);
    const value = catchUp(db, mark, held.get(db.origin));
    held.set(db.origin, { mark, value });
    return value;
  };
  return (db) => ('snapshot' in db ? db.snapshot(read) : read(db));
}

/** Looks values up by key, and keeps each until an event of its job comes in. */
export function keptPerJob<T extends { jobId: string | null }>(
  name: string,
  load: (db: Reader, keys: string[]) => Promise<Map<string | null, T>>,
): (db: Reader, keys: Iterable<string>) => Promise<Map<string | null, T>> {
  const kept = following<Map<string | null, T>>(
    name,
    async (_, earlier) =>
      new Map([...(earlier?.value ?? [])].filter(([, { jobId }]) => !earlier?.news.jobIds.has(jobId))),
  );
  return async (db, keys) => {
    const [known, wanted] = [await kept(db), [...keys]];
    const unknown = wanted.filter((key) => !known.has(key));
    for (const [key, value] of unknown.length > 0 ? await load(db, unknown) : []) known.set(key, value);
    return new Map(wanted.filter((key) => known.has(key)).map((key) => [key, known.get(key) as T]));
  };
}
