// An erasure over a thousand copies, each with a month of daily runs.
import { DAY_MS } from '@/lib/base/time';
import { install } from './installation';
import { timed } from './load';
import { report, whole } from './report';

const COPIES = 1000;
const DAYS = 30;
const NAMESPACE = 'postgres://copies:5432';

const table = (index: number, facets: object = {}): object => ({
  namespace: NAMESPACE,
  name: `copy_${index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'.charAt(Number(digit)))}`,
  facets,
});

/** Each copy is read by four others. */
function runsOf(day: number): string {
  const events = Array.from({ length: COPIES }, (_, at) => ({
    eventType: 'COMPLETE',
    eventTime: new Date(Date.now() - (DAYS - day) * DAY_MS + at * 1000).toISOString(),
    producer: 'bench',
    run: { runId: crypto.randomUUID() },
    job: table(at + 1),
    inputs: [table(at >> 2)],
    outputs: [table(at + 1, { lifecycleStateChange: { lifecycleStateChange: 'OVERWRITE' } })],
  }));
  return JSON.stringify(events);
}

export async function measureCases(): Promise<void> {
  const { send, browse, stop } = await install();
  for (let day = 0; day < DAYS; day++) await send('/api/v1/lineage/batch', runsOf(day));
  await send('/api/v1/overview');
  const deletedAt = new Date(Date.now() - 3.5 * DAY_MS).toISOString();
  const body = JSON.stringify({ kind: 'erasure', receivedAt: deletedAt, datasets: [{ ...table(0), deletedAt }] });
  let made = { id: '', datasets: [{ state: '' }] };
  const create = async (): Promise<void> => {
    made = JSON.parse(await send('/api/v1/cases', body));
  };
  await create();
  await browse(`/cases/${made.id}`);
  const times = {
    'making it': await timed(create),
    'reading it': await timed(() => send(`/api/v1/cases/${made.id}`)),
    'its page': await timed(() => browse(`/cases/${made.id}`)),
  };
  const cleared = made.datasets.filter(({ state }) => state === 'cleared').length;
  for (const [what, ms] of Object.entries(times))
    report(`an erasure with ${whole(cleared)} cleared copies: ${what}`, `${whole(ms)} ms`, ['under 1 s', ms < 1000]);
  await stop();
}
