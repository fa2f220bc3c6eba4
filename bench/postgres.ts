import { startPostgres } from '@/db/testing/postgres';
import { EVENTS_PER_JOB, estateEvents, JOBS } from './estate';
import { type Installation, install } from './installation';
import { BATCH, batchesOf, batchRate, type Events, sendBatches, sender, sendSingly, timed } from './load';
import { NACHWEIS, serve } from './processes';
import { measureReads } from './reads';
import { ratio, report, whole } from './report';

const inBatches = (count: number): number => Math.ceil(count / BATCH) * BATCH;

/** PostgreSQL has its default settings, and shares the cores with the servers. */
export async function measurePostgres(total: number, parts: Set<string>): Promise<void> {
  const cluster = startPostgres();
  process.once('exit', cluster.stop);
  const window = inBatches(total / 2);
  const warmedUp = async (
    settings?: Record<string, string>,
  ): Promise<Installation & { events: Events; rate: number }> => {
    const installation = await install(settings);
    const events = estateEvents();
    await sendBatches(installation.send, batchesOf(events, inBatches(EVENTS_PER_JOB * JOBS)));
    return { ...installation, events, rate: await batchRate(installation.send, events, window) };
  };
  const sqlite = await warmedUp();
  await sqlite.stop();
  const first = await warmedUp({ NACHWEIS_DATABASE_URL: cluster.url, NACHWEIS_SECRET: crypto.randomUUID() });
  const { send, events, rate, folder, key } = first;
  const against = `${whole(rate)}/s; SQLite ${whole(sqlite.rate)}/s`;
  report('PostgreSQL: batch ingest', against, ratio(rate / sqlite.rate, 'at least', 0.7));

  const second = await serve(folder, NACHWEIS, 'serve', '--port', '0');
  const senders = [send, sender(second.url, { authorization: `Bearer ${key}` })];
  const batches = [...batchesOf(events, window)].values();
  const both = (1000 * window) / (await timed(() => Promise.all(senders.map((one) => sendBatches(one, batches)))));
  report('PostgreSQL: with a second server', `${whole(both)}/s, ${(both / rate).toFixed(2)} times that of one`);
  await second.stop();

  const singles = await sendSingly(send, events, 3000);
  report('PostgreSQL: single events, 32 connections', `${whole(singles.rate)}/s, p99 ${whole(singles.p99)} ms`);
  if (parts.has('reads')) await measureReads(first, events, 'PostgreSQL: ');
  await first.stop();
}
