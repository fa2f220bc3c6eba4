import { expect, it, onTestFinished } from 'vitest';
import { kafkaCluster } from '@/lib/connectors/testing/kafka';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { adminKey, client, launch } from './testing/server';

const EVENTS = 4000;

it('a consumer that is killed in mid-stream loses nothing and doubles nothing', async () => {
  const { produce, settings } = await kafkaCluster();
  produce(Array.from({ length: EVENTS }, (_, run) => event('COMPLETE', { run, job: `job${run % 20}` })));
  const folder = temporaryFolder();
  const key = await adminKey(folder);
  let server = await launch('serve', folder);
  onTestFinished(() => server.stop());
  const api = (route, body) => client(server.url, key).api(route, body);
  const stored = async () => (await api('GET /events?limit=1')).total;
  const { id } = await api('POST /connectors', settings);
  await expect.poll(stored, { timeout: 90_000, interval: 10 }).toBeGreaterThan(0);
  await server.stop('SIGKILL');

  server = await launch('serve', folder);
  expect(await stored()).toBeLessThan(EVENTS);
  // Saving it spares the wait for the dead server's lease.
  await api(`PUT /connectors/${id}`, settings);
  await expect.poll(stored, { timeout: 180_000, interval: 500 }).toBe(EVENTS);
  const [source] = (await api('GET /sources')).items;
  expect([source.stored, (await api('GET /runs?limit=1')).total]).toEqual([EVENTS, EVENTS]);
  expect(source.duplicates).toBeLessThanOrEqual(250);
});
