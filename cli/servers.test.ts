import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, onTestFinished } from 'vitest';
import { onPostgres, settingsOf } from '@/db/testing/engines';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { judge } from '@/lib/testing/pdf';
import { listening } from '@/lib/testing/receivers';
import { client, launch, nachweis, serve } from './testing/server';

async function served(folder, key, env) {
  const server = await launch('serve', folder, env);
  onTestFinished(() => server.stop());
  return { ...server, ...client(server.url, key) };
}

describe.runIf(onPostgres)('on PostgreSQL', () => {
  it('servers with folders of their own share keys and exports, and do each task once', async () => {
    const first = await serve();
    onTestFinished(first.close);
    const shared = { NACHWEIS_DATABASE_URL: settingsOf(first.folder).NACHWEIS_DATABASE_URL };
    const second = await served(temporaryFolder(), first.key, shared);

    const heard = [];
    const url = await listening((request, response, body) => {
      heard.push([request.url, String(body)]);
      response.end();
    });
    for (const [route, body] of [
      ['POST /channels', { name: 'hook', type: 'webhook', url: `${url}/hook`, minSeverity: 'low' }],
      ['POST /connectors', { name: 'relay', type: 'relay', url }],
    ])
      expect(await (await first.request(route, body)).json()).toHaveProperty('id');
    for (let run = 0; run < 20; run++) await [first, second][run % 2].api('POST /lineage', event('FAIL', { run }));

    const orders = await Promise.all([first, second].map(({ api }) => api('POST /exports', { format: 'pdf' })));
    for (const { id } of orders) {
      const one = await first.finished(id);
      const other = await second.finished(id);
      expect([one.equals(other), judge(one, 'pdfsig')]).toEqual([true, expect.stringContaining('Signature is Valid')]);
    }
    expect((await second.api('GET /signing-certificates')).items).toHaveLength(1);

    const relayed = () => heard.filter(([path]) => path !== '/hook').map(([, body]) => body);
    const told = () =>
      heard
        .filter(([path]) => path === '/hook')
        .flatMap(([, body]) => JSON.parse(body).findings)
        .filter(({ rule }) => rule === 'run-failed');
    await expect.poll(() => [new Set(relayed()).size, told().length > 0], { timeout: 90_000 }).toEqual([20, true]);
    await sleep(3000);
    expect([relayed().length, told().length]).toEqual([20, 1]);

    await expect(launch('serve', temporaryFolder(), { ...shared, NACHWEIS_SECRET: 'x'.repeat(40) })).rejects.toThrow(
      /NACHWEIS_SECRET is not the one/,
    );
  });

  it('a SQLite installation moves over with the same root, and its server gives no more receipts', async () => {
    const folder = temporaryFolder();
    const sqlite = { NACHWEIS_DATABASE_URL: '', NACHWEIS_SECRET: '' };
    const key = nachweis(folder, ['key', 'create', '--name', 'admin', '--role', 'admin'], {
      env: sqlite,
    }).stdout.trim();
    const before = await served(folder, key, sqlite);
    await before.api(
      'POST /lineage/batch',
      Array.from({ length: 700 }, (_, run) => event('FAIL', { run, purpose: 'billing', outputs: ['a'] })),
    );
    const routes = ['log/checkpoint', 'signing-certificate', 'runs', 'activities', 'datasets', 'findings?kind=control'];
    const answersOf = async ({ api }) => Promise.all(routes.map((route) => api(`GET /${route}`)));
    await before.api('GET /log/checkpoint');
    const answers = await answersOf(before);

    expect(nachweis(folder, ['move'])).toMatchObject({ status: 1, stderr: expect.stringContaining('secret.key') });
    expect((await before.api('GET /log/checkpoint')).root).toBe(answers[0].root);
    const env = { NACHWEIS_SECRET: readFileSync(join(folder, 'secret.key'), 'utf8') };
    expect(nachweis(folder, ['move'], { env })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(answers[0].root),
    });
    expect((await before.request('POST /lineage', event('START', { run: 701 }))).status).toBe(401);
    expect(nachweis(folder, ['move'], { env })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('holds an evidence log'),
    });

    const after = await served(folder, key, env);
    expect(await answersOf(after)).toEqual(answers);
    expect((await after.api('POST /lineage', event('START', { run: 701 }))).index).toBe(answers[0].size);
  });

  it.each([
    [{ NACHWEIS_DATABASE_URL: 'mysql://user:hunter2@db/x' }, /should look like postgres:/],
    [{ NACHWEIS_SECRET: '' }, /needs the same NACHWEIS_SECRET/],
    [
      { NACHWEIS_DATABASE_URL: 'postgres://user:hunter2@localhost/x?host=/no/such/folder' },
      /PostgreSQL cannot be reached/,
    ],
  ])('a wrong setting is named at the start: %o', (env, message) => {
    const { status, stderr } = nachweis(temporaryFolder(), ['serve', '--port', '0'], { env, timeout: 60_000 });
    expect([status, stderr, stderr.includes('hunter2')]).toEqual([1, expect.stringMatching(message), false]);
  });
});
