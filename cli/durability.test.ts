import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { onPostgres } from '@/db/testing/engines';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { judge } from '@/lib/testing/pdf';
import { client, launch, nachweis, serve, start } from './testing/server';

/** CI runs the short form. */
const KILLS = Number(process.env.KILLS ?? 4);

const numbered = (run) =>
  event(run % 10 ? 'COMPLETE' : 'FAIL', {
    run,
    at: run,
    job: `job${run % 20}`,
    inputs: [`t${run % 7}`],
    outputs: [`u${run % 5}`],
  });
const fileOf = (count, from = 0) => {
  const file = join(temporaryFolder(), 'events.ndjson');
  writeFileSync(file, Array.from({ length: count }, (_, run) => JSON.stringify(numbered(from + run))).join('\n'));
  return file;
};

async function restartable() {
  const first = await serve();
  let server = first;
  onTestFinished(async () => {
    await server.stop();
    await first.close();
  });
  const restart = async () => {
    server = await launch('serve', first.folder);
    return { ...server, ...client(server.url, first.key) };
  };
  return { ...first, restart, isWhole: () => nachweis(first.folder, ['verify']).status === 0 };
}

async function idsIn({ api }) {
  const ids = new Set();
  for (let cursor = ''; cursor !== null; ) {
    const page = await api(`GET /events?limit=1000&cursor=${cursor}`);
    for (const { id } of page.items) ids.add(id);
    cursor = page.nextCursor;
  }
  return ids;
}

it(`loses no receipted event over ${KILLS} kills under load`, { timeout: 120_000 + KILLS * 10_000 }, async ({
  annotate,
}) => {
  const installed = await restartable();
  const receipted = [];
  let server = installed;
  let run = 0;
  for (let kill = 0; kill < KILLS; kill++) {
    const { api } = server;
    const before = receipted.length;
    const sender = async () => {
      for (;;) receipted.push((await api('POST /lineage', numbered(run++))).id);
    };
    const load = Promise.allSettled(Array.from({ length: 16 }, sender));
    while (receipted.length < before + 50) await sleep(5);
    await sleep((kill * 37) % 200);
    await server.stop('SIGKILL');
    await load;
    server = await installed.restart();
  }
  const held = await idsIn(server);
  expect(receipted.filter((id) => !held.has(id))).toEqual([]);
  expect([(await server.api('GET /runs')).total, installed.isWhole()]).toEqual([held.size, true]);
  await annotate(`${receipted.length} receipts, ${held.size} events stored`);
});

it(`two servers under load, one killed ${KILLS} times, keep one gapless log and lose no receipted event`, {
  timeout: 120_000 + KILLS * 10_000,
}, async ({ annotate }) => {
  const steady = await serve();
  onTestFinished(steady.close);
  const receipts = [];
  let run = 0;
  let loaded = true;
  const load = ({ request }, answered) =>
    Array.from({ length: 8 }, async () => {
      while (loaded) {
        const answer = await request('POST /lineage', numbered(run++));
        answered.push(answer.status);
        receipts.push(await answer.json());
      }
    });
  const answers = [];
  const steadyLoad = Promise.all(load(steady, answers));
  for (let kill = 0; kill < KILLS; kill++) {
    const doomed = await launch('serve', steady.folder);
    const answered = [];
    const doomedLoad = Promise.allSettled(load(client(doomed.url, steady.key), answered));
    while (answered.length < 50) await sleep(5);
    await sleep((kill * 37) % 200);
    await doomed.stop('SIGKILL');
    await doomedLoad;
  }
  loaded = false;
  await steadyLoad;

  const held = await idsIn(steady);
  expect([new Set(answers), receipts.filter(({ id }) => !held.has(id))]).toEqual([new Set([201]), []]);
  expect(new Set(receipts.map(({ index }) => index)).size).toBe(receipts.length);
  expect([(await steady.api('GET /runs')).total, nachweis(steady.folder, ['verify']).status]).toEqual([held.size, 0]);
  await annotate(`${receipts.length} receipts, ${held.size} events stored`);
});

it.skipIf(onPostgres)(
  'when SQLite’s files cannot grow it answers 5xx, gives no false receipt, and recovers',
  async () => {
    const server = await restartable();
    const limit = (bytes) => execFileSync('prlimit', ['--pid', String(server.pid), `--fsize=${bytes}:unlimited`]);
    limit(1_500_000);
    const answers = [];
    for (let run = 0; run < 100; run++) answers.push(await server.request('POST /lineage', numbered(run)));
    expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([201, 503]));
    limit('unlimited');
    answers.push(await server.request('POST /lineage', numbered(100)));
    expect(answers.at(-1).status).toBe(201);
    expect(await idsIn(server)).toEqual(
      new Set(answers.flatMap(({ headers }) => headers.get('nachweis-event-id') ?? [])),
    );
    expect([(await server.api('GET /runs')).total, server.isWhole()]).toEqual([
      answers.filter(({ ok }) => ok).length,
      true,
    ]);
  },
);

it('an export that was killed is finished after a restart', async () => {
  const server = await restartable();
  const { id } = await server.api('POST /exports', { format: 'pdf' });
  while ((await server.api(`GET /exports/${id}`)).status === 'queued') await sleep(10);
  await server.stop('SIGKILL');
  expect(judge(await (await server.restart()).finished(id), 'pdfsig')).toContain('Signature is Valid');
});

it('a killed import can be repeated, and the server finishes a killed rebuild', async () => {
  const server = await restartable();
  const file = fileOf(5000);
  const killed = async (verb, underWay) => {
    const child = start(server.folder, verb);
    while (!(await underWay())) await sleep(5);
    child.kill('SIGKILL');
    expect(await child.exited).toEqual([null, 'SIGKILL']);
  };
  await killed(['import', file], async () => (await server.api('GET /events?limit=1')).total > 0);
  expect(nachweis(server.folder, ['import', file]).stdout).toMatch(
    /^[1-9]\d* stored, [1-9]\d* already stored, 0 refused/,
  );

  const rebuilding = async () => (await (await fetch(`${server.url}/api/health`)).json()).rebuilding;
  const findings = await server.api('GET /findings?rule=run-failed');
  await killed(['rebuild'], rebuilding);
  while (await rebuilding()) await sleep(100);
  expect([
    (await server.api('GET /runs')).total,
    await server.api('GET /findings?rule=run-failed'),
    server.isWhole(),
  ]).toEqual([5000, findings, true]);
});

it('the command line and the server write at once', async () => {
  const server = await restartable();
  const imports = [0, 2000].map((from) => start(server.folder, ['import', fileOf(2000, from)]));
  let sent = 0;
  while (imports.some(({ exitCode }) => exitCode === null))
    expect((await server.request('POST /lineage', numbered(10_000 + sent++))).status).toBe(201);
  expect([imports.map(({ exitCode }) => exitCode), (await server.api('GET /runs')).total, server.isWhole()]).toEqual([
    [0, 0],
    4000 + sent,
    true,
  ]);
});

it('refuses a gzip bomb without unpacking it', async () => {
  const server = await restartable();
  const bomb = Buffer.concat(Array(256).fill(gzipSync(Buffer.alloc(2 ** 24, ' '))));
  for (const route of ['POST /lineage', 'POST /lineage/batch'])
    expect((await server.request(route, bomb, { 'content-encoding': 'gzip' })).status).toBe(413);
  const peakKib = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]);
  expect(peakKib).toBeLessThan(2 ** 20);
});
