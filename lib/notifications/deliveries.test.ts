import { once } from 'node:events';
import { SMTPServer } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { expect, it, onTestFinished } from 'vitest';
import { claimTasks } from '@/lib/base/tasks';
import { DAY_MS } from '@/lib/base/time';
import { catchUp } from '@/lib/projections/projector';
import { event } from '@/lib/testing/events';
import { installation, travelTo } from '@/lib/testing/installation';
import { listening } from '@/lib/testing/receivers';
import { announce } from './announce';
import { deliver } from './deliveries';
import { remind } from './questionnaires';

const failure = (job, run = 1) => event('FAIL', { job, run, at: run, purpose: 'p', basis: 'consent' });

async function given() {
  const world = installation();
  const hook = { status: 200, received: [] };
  const url = await listening(({ headers }, response, body) => {
    hook.received.push({ headers, body: body.toString() });
    response.writeHead(hook.status).end();
  });
  const tick = async () => {
    await catchUp(world.store);
    await announce(world.store);
    await Promise.all((await claimTasks(world.store, 'delivery', 50)).map((row) => deliver(world.store, row)));
  };
  return {
    ...world,
    hook,
    url,
    tick,
    channel: (values) =>
      world.api('POST /channels', { name: 'c', type: 'webhook', url, minSeverity: 'medium', ...values }),
  };
}

it('signs a webhook, tells of a finding once, and again when it reopens', async () => {
  const { channel, send, tick, hook, api } = await given();
  const { key } = await channel({});
  for (const run of [1, 2]) await send(failure('load', run)).then(tick);
  expect(hook.received).toHaveLength(1);
  const { findings } = new Webhook(key).verify(hook.received[0].body, hook.received[0].headers);
  expect(findings).toMatchObject([{ rule: 'run-failed', headline: 'A run of load failed' }]);
  await api(`POST /findings/${findings[0].id}/decisions`, { status: 'resolved', reason: 'Fixed' });
  await send(failure('load', 3)).then(tick);
  expect(hook.received).toHaveLength(2);
});

it('a digest waits for its day, and Slack gets text that calls nobody', async () => {
  const { channel, send, tick, hook } = await given();
  await channel({ type: 'slack', cadence: 'daily', language: 'de' });
  await send(failure('<!channel>'), failure('b', 2)).then(tick);
  expect(hook.received).toEqual([]);
  travelTo(Date.now() + DAY_MS);
  await tick();
  expect(hook.received.map(({ body }) => JSON.parse(body).text)).toEqual([
    expect.stringMatching(/2 Feststellungen.*&lt;!channel&gt;/s),
  ]);
});

it('retries with the same id, and lists the cause', async () => {
  const { channel, send, tick, hook, api } = await given();
  await channel({});
  hook.status = 503;
  await send(failure('a')).then(tick).then(tick);
  expect(await api('GET /deliveries')).toMatchObject([{ status: 'queued', attempts: 1, error: 'HTTP 503' }]);
  hook.status = 200;
  travelTo(Date.now() + 31_000);
  await tick();
  const [{ id, status }] = await api('GET /deliveries');
  expect([status, hook.received.map(({ headers }) => headers['webhook-id'])]).toEqual(['delivered', [id, id]]);
});

it('sends the credentials in a webhook’s address as Basic authentication, and shows them nowhere', async () => {
  const { channel, send, tick, hook, api, url } = await given();
  await channel({ url: url.replace('//', '//me:hunter2%40%C3%BC%@') });
  hook.status = 401;
  await send(failure('a')).then(tick);
  expect(hook.received[0].headers.authorization).toBe(`Basic ${Buffer.from('me:hunter2@ü%').toString('base64')}`);
  const shown = await Promise.all(['channels', 'deliveries', 'log/acts'].map((list) => api(`GET /${list}`)));
  expect(JSON.stringify(shown)).not.toContain('hunter2');
});

async function mailbox(api) {
  const letters = [];
  const smtp = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    onAuth: ({ password }, _, done) =>
      done(password === 'hunter2' ? null : new Error('Wrong password'), { user: 'nachweis' }),
    onData: async (stream, { envelope }, done) =>
      done(void letters.push([envelope.rcptTo.map(({ address }) => address), (await stream.toArray()).join('')])),
  });
  await once(smtp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => smtp.close());
  await api('PUT /mail-server', {
    host: '127.0.0.1',
    port: smtp.server.address().port,
    security: 'none',
    from: 'nachweis@example.com',
    username: 'nachweis',
    password: 'hunter2',
  });
  return letters;
}

it('mails a questionnaire’s link, unless it has ended meanwhile', async () => {
  const { tick, api, store } = await given();
  const letters = await mailbox(api);
  const { url } = await api('POST /questionnaires', { email: 'head@example.com' });
  const { id } = await api('POST /questionnaires', { email: 'mistyped@example.com' });
  await remind(store);
  await api(`DELETE /questionnaires/${id}`);
  await tick();
  expect(letters.map(([to, text]) => [to, text.replaceAll('=\r\n', '').replaceAll('=3D', '=')])).toEqual([
    [['head@example.com'], expect.stringContaining(url)],
  ]);
});

it('emails each owner their own findings', async () => {
  const { channel, send, tick, api, person } = await given();
  const letters = await mailbox(api);
  await channel({ type: 'email' });
  const [{ activityId }] = await send(failure('theirs'), event('FAIL', { job: 'unowned', run: 2 }));
  await api(`PATCH /activities/${activityId}`, { ownerId: (await person('owner')).id });
  await tick();
  expect(letters).toEqual([[['owner@example.com'], expect.stringMatching(/^(?!.*unowned).*A run of theirs failed/s)]]);
});
