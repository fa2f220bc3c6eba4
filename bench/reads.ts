import { columnsOf, JOBS, martOf, NAMESPACE } from './estate';
import type { Installation } from './installation';
import { type Events, percentile, type Send, timed } from './load';
import { keepTheRecord } from './people';
import { report, under } from './report';

const SAMPLES = 40;
/** A read that has taken this long in all gets no more samples. */
const ENOUGH_MS = 20_000;

export const isApi = (path: string): boolean => path.startsWith('/api');

/** The reads that are about the whole estate. */
export const LISTS: [name: string, path: string][] = [
  ['overview, API', '/api/v1/overview'],
  ['register, API', '/api/v1/activities'],
  ['findings, API', '/api/v1/findings'],
  ['inbox, API', '/api/v1/inbox'],
  ['suggestions, API', '/api/v1/suggestions'],
  ['cases, API', '/api/v1/cases'],
  ['overview page', '/'],
  ['register page', '/register'],
  ['findings page', '/findings'],
  ['inbox page', '/inbox'],
  ['suggestions page', '/inbox/suggestions'],
  ['cases page', '/cases'],
  ['data map page', '/register/map'],
];

/** One of each kind. The access request asks after every dataset of the estate. */
export async function openCases(send: Send): Promise<void> {
  const datasets = [{ namespace: NAMESPACE, name: martOf(0) }];
  const receivedAt = new Date().toISOString();
  for (const one of [
    { kind: 'access', subject: 'customer' },
    { kind: 'breach', datasets },
    { kind: 'erasure', datasets },
  ])
    await send('/api/v1/cases', JSON.stringify({ ...one, receivedAt }));
}

/** Each read comes just after an event, and so waits for that to be projected. */
export async function measureReads(installation: Installation, events: Events, prefix = ''): Promise<void> {
  const { send, browse } = installation;
  await keepTheRecord(installation);
  const dataset = { namespace: NAMESPACE, name: martOf(JOBS - 1) };
  const named = new URLSearchParams(dataset);
  const { id } = JSON.parse(await send(`/api/v1/datasets?q=${dataset.name}`)).items[0];
  const reads: typeof LISTS = [
    ...LISTS,
    ['jobs, API', '/api/v1/jobs'],
    ['datasets, API', '/api/v1/datasets'],
    ['runs, API', '/api/v1/runs'],
    ['events, API', '/api/v1/events'],
    ['answer about a group, API', '/api/v1/answers/subjects?subject=customer'],
    ['answer about a system, API', '/api/v1/answers/breach?system=s3://acme-lake'],
    ['graph 10 deep, API', `/api/v1/lineage/graph?${named}&depth=10`],
    ['column trace, API', `/api/v1/lineage/column?${named}&column=${columnsOf(JOBS - 1)[0]}`],
    ['dataset page', `/datasets/${id}`],
    ['meeting page', '/findings/meeting'],
    ['search page', '/search?q=model_19'],
  ];
  await openCases(send);
  for (const [name, path] of reads) {
    const times: number[] = [];
    const end = performance.now() + ENOUGH_MS;
    for (let sample = -2; sample < SAMPLES && (sample < 5 || performance.now() < end); sample++) {
      await send('/api/v1/lineage', events.next().value);
      const ms = await timed(() => (isApi(path) ? send : browse)(path));
      if (sample >= 0) times.push(ms);
    }
    report(`${prefix}${name}, p95`, ...under(percentile(times, 0.95), isApi(path) ? 50 : 200, 'ms'));
  }
}
