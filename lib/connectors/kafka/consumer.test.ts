import { expect, it } from 'vitest';
import { updateConnectorState } from '@/db/queries/connectors';
import { dumpOf } from '@/db/testing/engines';
import { claimTasks } from '@/lib/base/tasks';
import { event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { runConnector } from '../run-connector';
import { certificateIn, kafkaCluster, secureListener } from '../testing/kafka';

const runs = (from, count, more) =>
  Array.from({ length: count }, (_, at) => event('COMPLETE', { run: from + at, ...more }));

/** Runs the one connector until its source is as expected. */
async function consumeUntil({ api, store }, expected) {
  const stopping = new AbortController();
  const [task] = await claimTasks(store, 'connector', 1);
  const turn = runConnector(store, task, stopping.signal);
  const state = async () => ({ ...(await api('GET /sources'))[0], error: (await api('GET /connectors'))[0].error });
  try {
    await expect.poll(state, { timeout: 90_000, interval: 200 }).toMatchObject(expected);
  } finally {
    stopping.abort();
    await turn;
  }
}

it('reads every compression, and a bad message is shown, kept and blocks nothing', async () => {
  const world = installation();
  const { api, folder } = world;
  const { produce, settings } = await kafkaCluster();
  produce([...runs(0, 1), '{"eventTime": "noon", "note": "Erika Mustermann"}', ...runs(1, 1)], '-p', '0');
  for (const [at, codec] of ['gzip', 'snappy', 'lz4', 'zstd'].entries())
    produce(runs(1000 * (at + 1), 300), '-z', codec);
  const { id } = await api('POST /connectors', settings);
  await consumeUntil(world, { name: 'Kafka', stored: 1202, duplicates: 0, refused: 1, unread: 1, error: null });
  expect(await api('GET /unread-rows')).toMatchObject([
    { place: 'lineage[0] @ 1', cause: expect.stringMatching(/eventTime/) },
  ]);

  await api(`POST /sources/${id}/read-again`);
  await consumeUntil(world, { stored: 1202, duplicates: 0, refused: 2, unread: 1 });
  await api('POST /erasures', { text: 'Erika Mustermann', reason: 'Asked for' });
  expect([await api('GET /unread-rows'), dumpOf(folder).includes('Mustermann')]).toMatchObject([
    [{ cause: 'Its text was erased.' }],
    false,
  ]);
});

it('goes back for what a restored database lacks, and says what the broker has deleted meanwhile', async () => {
  const world = installation();
  const { api, store } = world;
  const { produce, settings } = await kafkaCluster();
  produce(runs(0, 5), '-p', '0');
  produce(runs(5, 1), '-p', '1');
  const { id } = await api('POST /connectors', settings);
  await consumeUntil(world, { stored: 6 });
  await store.transaction((tx) => updateConnectorState(tx, id, { cursor: { 0: '2', 1: '1' } }));
  // The mock keeps 5 MiB of a partition.
  for (let run = 10; run < 18; run++) produce(runs(run, 1, { error: 'x'.repeat(900_000) }), '-p', '1');
  await consumeUntil(world, { stored: 11, duplicates: 3, unread: 1 });
  expect(await api('GET /unread-rows')).toMatchObject([
    { place: 'lineage[1] @ 1', cause: expect.stringContaining('deleted 3 messages') },
  ]);
});

it('speaks TLS with each kind of SASL or with a client certificate, and says why it was turned away', async () => {
  const world = installation();
  const { api, folder } = world;
  const { broker, produce, settings } = await kafkaCluster();
  const [own, client] = ['broker', 'client'].map((name) => certificateIn(folder, name));
  const trusting = { ...settings, protocol: null, authority: own.cert };
  const tryWith = async (values) => {
    const { id } = await api('POST /connectors', values);
    const answer = await api(`POST /connectors/${id}/test`).then(
      () => 'works',
      ({ message }) => message,
    );
    await api(`DELETE /connectors/${id}`);
    return answer;
  };
  produce(runs(0, 3));
  let login;
  for (const mechanism of ['PLAIN', 'SCRAM-SHA-256', 'SCRAM-SHA-512']) {
    const url = await secureListener(broker, own, { mechanism, password: 'correct horse' });
    login = { ...trusting, url, mechanism, user: 'nachweis', secret: 'correct horse' };
    expect(await tryWith(login)).toBe('works');
  }
  expect(await tryWith({ ...login, secret: 'wrong' })).toMatch(/Invalid username or password/);
  expect(await tryWith({ ...login, authority: null })).toMatch(/self-signed certificate/);
  const url = await secureListener(broker, { ...own, requestCert: true, ca: client.cert });
  const pasted = client.key.replaceAll('\n', ' ');
  expect(await tryWith({ ...trusting, url, certificate: client.cert, secret: pasted })).toBe('works');
  expect(await tryWith({ ...trusting, url })).toMatch(/connection failed/);
  await api('POST /connectors', login);
  await consumeUntil(world, { stored: 3, error: null });
});

it.each([
  [{ url: 'https://broker:9092' }, /HOST:PORT/],
  [{ user: 'nachweis', secret: 'password' }, /protocol with SASL/],
  [{ protocol: 'SASL_SSL' }, /user/],
  [{ protocol: 'SSL', certificate: '-----BEGIN CERTIFICATE----- -----BEGIN PRIVATE KEY-----' }, /no private key/],
  [{ type: 'marquez' }, /url/],
])('refuses %j', async (values, cause) => {
  const settings = { type: 'kafka', name: 'Kafka', url: '127.0.0.1:9092', topic: 'lineage', protocol: 'PLAINTEXT' };
  await expect(installation().api('POST /connectors', { ...settings, ...values })).rejects.toThrow(cause);
});
