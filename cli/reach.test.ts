import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { specViolations, storedEvents } from '@/lib/connectors/testing/spec';
import { event, uuid } from '@/lib/testing/events';
import { gitRepository } from '@/lib/testing/git';
import { temporaryFolder } from '@/lib/testing/installation';
import { textOf } from '@/lib/testing/pdf';
import { listening } from '@/lib/testing/receivers';
import { nachweis, serve, start } from './testing/server';

const FLOWS = `scope: marketing
systems:
  - {name: CRM, namespace: "https://crm.example.com", country: US}
datasets:
  - {name: "s3://lake/leads", columns: [mail], tags: {subject_type: customer, data_category: contact}}
flows:
  - name: lead-sync
    from: s3://lake/leads
    to: https://crm.example.com/contacts
    columns: {email: mail}
    purpose: lead-management
    legalBasis: consent
    recipient: Example CRM Inc.
`;

async function given() {
  const server = await serve();
  onTestFinished(server.close);
  const home = temporaryFolder();
  const env = {
    ...process.env,
    NACHWEIS_URL: server.url,
    NACHWEIS_API_KEY: server.key,
    NACHWEIS_SPOOL: join(home, 'spool'),
  };
  const cli = (parameters, options = {}) =>
    nachweis('', parameters, { cwd: home, ...options, env: { ...env, ...options.env } });
  const declare = (verb, text) => [writeFileSync(join(home, 'flows.yaml'), text), cli([verb, 'flows.yaml'])][1];
  return { ...server, home, env, cli, declare, runs: async () => (await server.api('GET /runs')).items };
}

it('a wrapped script and a declared SaaS flow both reach the PDF', async () => {
  const { cli, declare, runs, exported, home, request, api } = await given();
  const repository = gitRepository(home);
  const commit = repository.commit(repository.sshKey());
  repository.git(['remote', 'add', 'origin', 'https://me:hunter2@git.example.com/a.git']);
  const wrapped = cli(
    [
      'run',
      '--job',
      'cron/invoices',
      '--purpose',
      'invoicing',
      '--legal-basis',
      'contract',
      '--reads',
      'postgres://db/shop.orders',
      'file:///tmp/rates',
      '--writes',
      's3://lake/invoices',
      '--',
      'sh',
      '-c',
      'cat; echo $OPENLINEAGE_PARENT_ID >&2',
    ],
    { cwd: repository.path, input: 'piped', env: { OPENLINEAGE_PARENT_ID: `airflow/dag.task/${uuid(9)}` } },
  );
  const [run] = await runs();
  expect(wrapped).toMatchObject({ status: 0, stdout: 'piped', stderr: `cron/invoices/${run.runId}\n` });
  expect(run).toMatchObject({
    state: 'COMPLETE',
    inputs: [{ name: '/tmp/rates' }, {}],
    provenance: { commit, claimed: 'signed', repository: 'https://git.example.com/a.git' },
    parent: { job: { name: 'dag.task' }, runId: uuid(9) },
  });

  expect(declare('apply', FLOWS).status).toBe(0);
  const text = textOf(await exported({ format: 'pdf' }));
  for (const words of ['invoicing', 'invoices', 'lead-management', 'lead-sync', 'Example CRM Inc.', 'United States'])
    expect(text).toContain(words);
  const { origins } = (await api('GET /activities')).items[1];
  expect(
    new Set(
      Object.entries(origins)
        .filter(([key]) => key !== 'name')
        .map(([, { kind }]) => kind),
    ),
  ).toEqual(new Set(['declared']));
  expect(specViolations(await storedEvents(async (route) => (await request(route)).text()))).toEqual([]);
});

it('passes on exit status and signals, and spools while the server is down', async () => {
  const { cli, runs, env } = await given();
  const down = { env: { NACHWEIS_URL: await listening((_, response) => response.destroy()) } };
  const failing = start('', ['run', '--job', 'a/b', '--', 'sh', '-c', 'exit 7'], { ...env, ...down.env });
  expect([await failing.exited, await runs()]).toEqual([[7, null], []]);
  expect([cli(['flush']).status, await runs()]).toMatchObject([
    0,
    [{ state: 'FAIL', error: 'sh exited with status 7' }],
  ]);

  const sleeping = start('', ['run', '--job', 'a/b', '--', 'sh', '-c', 'echo up; exec sleep 60'], env);
  await once(sleeping.stdout, 'data');
  sleeping.kill('SIGTERM');
  expect([await sleeping.exited, (await runs())[0].error]).toEqual([[null, 'SIGTERM'], 'sh was ended by SIGTERM']);
  expect([
    cli(['run', '--job', 'a/b', '--', 'no-such-program']).status,
    cli(['run', '--job', 'bare', '--', 'true']).status,
  ]).toEqual([127, 2]);
});

it('nachweis/emit wraps a function, and loads nothing but Node’s own modules', async () => {
  const { env, runs } = await given();
  const script =
    "import { reportRun } from 'nachweis/emit'; console.log(await reportRun({ job: 'lambda/score' }, (run) => run.writes.push('s3://lake/x') && 42))";
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { env, encoding: 'utf8' })).toBe('42\n');
  expect(await runs()).toMatchObject([{ state: 'COMPLETE', outputs: [{ name: 'x' }] }]);
  expect(readFileSync('dist/emit.js', 'utf8').match(/from "(?!node:).*"/g)).toBeNull();
});

it('plans, applies once, changes and removes; an error names its line', async () => {
  const { declare, api, folder } = await given();
  const edges = async () =>
    (await api('GET /lineage/graph?namespace=s3://lake&name=leads&direction=downstream')).edges.map(
      ({ to, declared }) => [to.name, declared],
    );
  expect(declare('plan', FLOWS.replace('\n', ' # ours\n').replaceAll('\n', '\r')).stdout).toContain('+ flow lead-sync');
  expect([declare('plan', FLOWS).stdout, (await api('GET /events')).total]).toEqual([
    '+ system CRM\n+ dataset s3://lake/leads\n+ flow lead-sync\n',
    0,
  ]);
  declare('apply', FLOWS);
  expect([declare('apply', FLOWS).stdout, (await api('GET /events')).total]).toEqual(['No changes.\n', 2]);
  expect(declare('apply', FLOWS.replace('/contacts', '/people')).stdout).toBe('~ flow lead-sync (to)\n');
  nachweis(folder, ['rebuild']);
  expect(await edges()).toEqual([['people', true]]);
  expect(declare('plan', 'scope: other').stdout).toBe('No changes.\n');
  declare('apply', 'scope: marketing');
  expect([await edges(), (await api('GET /activities')).total, (await api('GET /inbox')).total]).toEqual([[], 0, 0]);
  expect(declare('plan', FLOWS.replace('consent', 'because'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('flows.yaml:12: flows.0.legalBasis'),
  });
});

it('the metrics count the entries that a relay has yet to pass', async () => {
  const { api, request } = await given();
  const url = await listening((_, response) => response.writeHead(503).end());
  await api('POST /connectors', { type: 'relay', name: 'Down', url, secret: 'any' });
  const lag = async () =>
    Number(
      /^nachweis_relay_lag_entries\{connector="Down"\} (\d+)/m.exec(await (await request('GET /metrics')).text())[1],
    );
  await expect.poll(lag, { timeout: 60_000 }).toBe(0);
  await api('POST /lineage/batch', [event('START'), event('COMPLETE')]);
  expect(await lag()).toBe(2);
});

it('two instances that relay to each other both get every byte, once', async () => {
  const a = await given();
  const b = await given();
  for (const [from, to] of [
    [a, b],
    [b, a],
  ])
    await from.api('POST /connectors', { type: 'relay', name: 'Other', url: to.url, secret: to.key });
  const bytes = JSON.stringify(event('FAIL'), null, 3);
  const { id } = await a.api('POST /lineage', bytes);
  await expect
    .poll(async () => (await b.api(`GET /events/${id}/relays`)).items?.[0].events[0].status, { timeout: 60_000 })
    .toBe('accepted');
  expect([await (await b.request(`GET /events/${id}/raw`)).text(), (await a.api('GET /events')).total]).toEqual([
    bytes,
    1,
  ]);
});
