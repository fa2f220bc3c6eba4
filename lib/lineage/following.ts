import { selectDatasets } from '@/db/queries/datasets';
import { selectRevisedBetween } from '@/db/queries/documents';
import { selectEventEntries } from '@/db/queries/events';
import { readValue } from '@/db/queries/installation';
import { logSize, selectLeaves } from '@/db/queries/log';
import { selectRunsByRunId } from '@/db/queries/runs';
import type { Reader, Store } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import { perProcess } from '@/lib/base/per-process';
import { isoDate } from '@/lib/base/time';
import { parseEvent } from '@/lib/openlineage/parse-event';
import { identify, jobIdOf } from './identity';
import { isProvisional, PROVISIONAL_NAME, resolveEvent } from './naming/resolve-event';
import { loadRules } from './naming/rules';

/** What the log has gained since an earlier reading. */
export interface News {
  /** Null stands for events without a job. */
  jobIds: Set<string | null>;
  /** The datasets that events named, with every other name of theirs. */
  datasetIds: Set<string>;
  documents: { kind: string; id: string }[];
  /** False if an act is among the entries. */
  eventsOnly: boolean;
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

/** A snapshot has one, however many followers ask. */
const markOf = oncePer(async (db: Reader): Promise<Mark> => {
  const size = await logSize(db);
  const epoch = [await readValue(db, 'projections'), await readValue(db, 'rebuild'), isoDate(Date.now())].join();
  return { size, epoch, lastLeaf: await lastLeafAt(db, size) };
});

/** Several followers ask for the same news in a row. */
const latestNews = oncePer((_origin: object): { span?: string; news?: News } => ({}));

async function newsBetween(db: Reader, then: Mark, now: Mark): Promise<News | undefined> {
  if (then.epoch !== now.epoch || now.size - then.size > MOST_ENTRIES) return undefined;
  const [latest, span] = [
    latestNews(db.origin ?? db),
    [now.epoch, then.size, then.lastLeaf, now.size, now.lastLeaf].join(),
  ];
  if (latest.span === span) return latest.news;
  const news = (await lastLeafAt(db, then.size)) === then.lastLeaf ? await readNews(db, then, now) : undefined;
  Object.assign(latest, { span, news });
  return news;
}

async function readNews(db: Reader, then: Mark, now: Mark): Promise<News> {
  const [jobIds, datasetIds] = [new Set<string | null>(), new Set<string>()];
  const events = await selectEventEntries(db, then.size - 1, now.size - 1);
  const rules = await loadRules(db);
  const provisional: string[] = [];
  for (const { id, bytes, environment } of events) {
    const { job, run, names } = resolveEvent({ id, event: parseEvent(bytes, environment) }, rules);
    jobIds.add(job && jobIdOf(job.name));
    // A run that finds its name moves from one job to another.
    if (job && run) jobIds.add(jobIdOf({ ...job.name, name: PROVISIONAL_NAME }));
    if (job && run && isProvisional(job.name, run.runId)) provisional.push(run.runId);
    for (const { dataset, use } of names) datasetIds.add(dataset.id).add(identify(use ?? dataset).id);
  }
  for (const { jobId } of provisional.length > 0 ? await selectRunsByRunId(db, provisional) : []) jobIds.add(jobId);
  const roots = (await selectDatasets(db, 'id', datasetIds)).map(({ rootId }) => rootId);
  for (const { id } of await selectDatasets(db, 'rootId', roots)) datasetIds.add(id);
  const eventsOnly = events.length === now.size - then.size;
  const documents = eventsOnly ? [] : await selectRevisedBetween(db, then.size - 1, now.size - 1);
  return { jobIds, datasetIds, documents, eventsOnly };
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

/** For what is read from documents alone: events leave it as it is. */
export function keptUntilRevised<T>(name: string, load: (db: Reader) => Promise<T>): (db: Reader) => Promise<T> {
  return following<T>(name, async (db, earlier) => (earlier?.news.documents.length === 0 ? earlier.value : load(db)));
}

/** Looks values up by key, and keeps each until an event of its job comes in. */
export function keptPerJob<T extends { jobId: string | null }>(
  name: string,
  load: (db: Reader, keys: string[]) => Promise<Map<string | null, T>>,
): (db: Reader, keys: string[]) => Promise<(key: string | null) => T | undefined> {
  const kept = following<Map<string | null, T>>(name, async (_, earlier) => {
    const known = new Map<string | null, T>();
    earlier?.value.forEach((value, key) => {
      if (!earlier.news.jobIds.has(value.jobId)) known.set(key, value);
    });
    return known;
  });
  return async (db, keys) => {
    const known = await kept(db);
    const unknown = [...new Set(keys.filter((key) => !known.has(key)))];
    for (const [key, value] of unknown.length > 0 ? await load(db, unknown) : []) known.set(key, value);
    return (key) => known.get(key);
  };
}
