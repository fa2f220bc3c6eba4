import { ACTIVITIES, EVENTS_PER_JOB, estateEvents, JOBS } from './estate';
import { type Installation, install } from './installation';
import { BATCH, batchesOf, type Events, percentile, sendBatches, timed, whileSending } from './load';
import { isApi, LISTS, openCases } from './reads';
import { ratio, report, whole } from './report';

const SAMPLES = 9;

/** An installation in which every job has run once, and whose read models are made. */
async function populate(times: number): Promise<Installation & { events: Events }> {
  const installation = await install();
  const { send } = installation;
  const events = estateEvents(ACTIVITIES * times, JOBS * times);
  await sendBatches(send, batchesOf(events, Math.ceil((EVENTS_PER_JOB * JOBS * times) / BATCH) * BATCH));
  const first = await timed(() => send('/api/v1/overview'));
  await openCases(send);
  const counts = [];
  for (const list of ['activities', 'jobs', 'datasets', 'findings'])
    counts.push(`${whole(JSON.parse(await send(`/api/v1/${list}?limit=1`)).total)} ${list}`);
  report(counts.join(', '), `the first read after loading them ${whole(first)} ms`);
  return { ...installation, events };
}

/** Reads just after an event, on the estate and on one ten times as large. They take turns, because the machine drifts. */
export async function measureGrowth(): Promise<void> {
  const installations = [await populate(1), await populate(10)] as const;
  for (const [name, path] of LISTS) {
    const times = installations.map((): number[] => []);
    for (let sample = -2; sample < SAMPLES; sample++) {
      for (const [index, { send, browse, events }] of installations.entries()) {
        await send('/api/v1/lineage', events.next().value);
        const ms = await timed(() => (isApi(path) ? send : browse)(path));
        if (sample >= 0) times[index]?.push(ms);
      }
    }
    const [small = 0, large = 0] = times.map((own) => percentile(own, 0.5));
    report(`${name}, median`, `${whole(small)} → ${whole(large)} ms`, ratio(large / small, 'at most', 2));
  }
  const [, { send, browse, events }] = installations;
  const { p99, longest } = await whileSending(send, events, async () => {
    for (const [, path] of LISTS) await (isApi(path) ? send : browse)(path);
  });
  report('ingest during all those reads, on the large estate', `p99 ${whole(p99)} ms, longest ${whole(longest)} ms`, [
    'p99 under 250 ms',
    p99 < 250,
  ]);
  for (const { stop } of installations) await stop();
}
