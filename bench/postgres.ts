import { startPostgres } from '@/db/testing/postgres';
import { estateEvents } from './estate';
import { install } from './installation';
import { BATCH, batchesOf, batchRate, sendBatches, sendSingly } from './load';
import { measureReads } from './reads';
import { report, whole } from './report';

/** One server and PostgreSQL, with its default settings, on the same cores. */
export async function measurePostgres(total: number): Promise<void> {
  const cluster = startPostgres();
  process.once('exit', cluster.stop);
  const installation = await install({ NACHWEIS_DATABASE_URL: cluster.url, NACHWEIS_SECRET: crypto.randomUUID() });
  const { send } = installation;
  const events = estateEvents();
  const window = Math.ceil(total / 2 / BATCH) * BATCH;
  await sendBatches(send, batchesOf(events, total - window));
  report(`PostgreSQL: batch ingest at ${whole(total)} events`, `${whole(await batchRate(send, events, window))}/s`);
  const { rate, p99 } = await sendSingly(send, events, 5000);
  report('PostgreSQL: single events, 32 connections', `${whole(rate)}/s, p99 ${whole(p99)} ms`);
  for (const [name, { busy, quiet }] of await measureReads(installation, events))
    report(`PostgreSQL: ${name}, p95`, `${whole(busy)} ms; with no new event ${whole(quiet)} ms`);
  await installation.stop();
}
