import { columnsOf, JOBS, martOf, NAMESPACE } from './estate';
import type { Installation } from './installation';
import { type Events, percentile, timed } from './load';

const SAMPLES = 100;

/** The p95 of each read in ms: as it is between events, and when an event has come in just before it. */
export async function measureReads(
  { send, browse }: Installation,
  events: Events,
): Promise<Map<string, { quiet: number; busy: number }>> {
  const dataset = { namespace: NAMESPACE, name: martOf(JOBS - 1) };
  const named = new URLSearchParams(dataset);
  const { id } = JSON.parse(await send(`/api/v1/datasets?q=${dataset.name}`)).items[0];
  const reads: [name: string, path: string][] = [
    ['register, API', '/api/v1/activities'],
    ['findings, API', '/api/v1/findings'],
    ['inbox, API', '/api/v1/inbox'],
    ['graph 10 deep, API', `/api/v1/lineage/graph?${named}&depth=10`],
    ['column trace, API', `/api/v1/lineage/column?${named}&column=${columnsOf(JOBS - 1)[0]}`],
    ['register page', '/register'],
    ['findings page', '/findings'],
    ['inbox page', '/inbox'],
    ['dataset page', `/datasets/${id}`],
    ['search page', '/search?q=model_19'],
  ];
  const figures = new Map<string, { quiet: number; busy: number }>();
  for (const [name, path] of reads) {
    const read = (): Promise<string> => (path.startsWith('/api') ? send : browse)(path);
    const p95 = async (before: () => unknown): Promise<number> => {
      const times: number[] = [];
      for (let sample = -2; sample < SAMPLES; sample++) {
        await before();
        const ms = await timed(read);
        if (sample >= 0) times.push(ms);
      }
      return percentile(times, 0.95);
    };
    figures.set(name, {
      busy: await p95(() => send('/api/v1/lineage', events.next().value)),
      quiet: await p95(() => {}),
    });
  }
  return figures;
}
