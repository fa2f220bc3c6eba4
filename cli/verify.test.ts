import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { copyDatabaseOf, onPostgres, runSql } from '@/db/testing/engines';
import { event } from '@/lib/testing/events';
import { temporaryFolder } from '@/lib/testing/installation';
import { COMPLETE_RECORD, CONTROLLER } from '@/lib/testing/register';
import { nachweis, serve, start } from './testing/server';

const home = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
const file = (name) => join(home, name);
const verify = (folder, ...parameters) => nachweis(folder, ['verify', ...parameters]);
let server;

beforeAll(async () => {
  server = await serve();
  const { api, exported } = server;
  await api(
    'POST /lineage/batch',
    Array.from({ length: 40 }, (_, run) => event(run === 6 ? 'FAIL' : 'COMPLETE', { run, at: run, purpose: 'p' })),
  );
  const [{ id, activityId }] = (await api('GET /findings?rule=run-failed')).items;
  await api(`POST /findings/${id}/decisions`, { status: 'dismissed', reason: 'A test run' });
  await api('POST /entities', CONTROLLER);
  await api(`PATCH /activities/${activityId}`, COMPLETE_RECORD);
  await api(`POST /activities/${activityId}/approve`);
  await api('GET /log/checkpoint');
  nachweis(server.folder, ['backup', file('early.db')]);
  await api(
    'POST /lineage',
    event('FAIL', { run: 99, at: 99, purpose: 'p', jobFacets: { sql: { query: "select 'erika'" } } }),
  );
  writeFileSync(file('record.pdf'), await exported({ format: 'pdf' }));
  await api('POST /signing-certificates');
  writeFileSync(file('pack.zip'), await exported({ format: 'zip' }));
  writeFileSync(file('certificate.pem'), (await api('GET /signing-certificate')).pem);
  await api('POST /lineage', event('FAIL', { run: 100 }));
  await server.stop();
});
afterAll(async () => {
  await server.close();
  rmSync(home, { recursive: true });
});

const zeros = (length) => (onPostgres ? `decode(repeat('00', ${length}), 'hex')` : `zeroblob(${length})`);

function tampered(statements) {
  const folder = temporaryFolder();
  if (onPostgres) copyDatabaseOf(server.folder, folder);
  else cpSync(server.folder, folder, { recursive: true });
  const unguarded = onPostgres
    ? 'set session_replication_role = replica;'
    : runSql(folder, "select 'drop trigger ' || name || ';' from sqlite_master where type = 'trigger'");
  runSql(folder, `${unguarded} ${statements}`);
  return folder;
}

it('the database itself refuses a change', () => {
  for (const sql of [
    'delete from log',
    `update log set bytes = ${zeros(1)}`,
    `update log set bytes = ${zeros('length(bytes)')}`,
    "update documents set body = '{}'",
  ]) {
    expect(() => runSql(server.folder, sql)).toThrow(/append-only|never changes/);
  }
});

it('an untouched log holds, and extends its exports', () => {
  expect(verify(tampered(''), '--since', file('record.pdf'), file('pack.zip'))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/whole.*extends.*extends/s),
  });
});

it.each([
  ['update log set bytes = (select bytes from log where position = 8) where position = 7', /Entry 7 was changed/],
  ["update log set bytes = 'text' where position = 7", /Entry 7 was changed/],
  ['update log set bytes = substr(bytes, 2) where position = 0', /Entry 0 was changed/],
  ['update log set at = at + 1 where position = 9', /Entry 9 was changed/],
  ['delete from log where position = 7', /Entry 7 was removed/],
  [
    'update log set position = -1 where position = 7; update log set position = 7 where position = 20; update log set position = 20 where position = -1',
    /Entry 7 was reordered.* 20/,
  ],
  [
    'delete from events where position = (select max(position) from log); delete from log where position = (select max(position) from log)',
    /truncated/,
  ],
  ['delete from log', /truncated/],
  ["delete from log where position > 30; delete from installation where name = 'log-head'", /was removed/],
  ['delete from events where position = 7', /Entry 7 is missing/],
  [
    "update documents set body = replace(body, 'wages', 'fines') where kind = 'activity-version'",
    /activity-version .* differs/,
  ],
  ["update documents set body = replace(body, 'dismissed', 'resolved')", /finding-decision .* differs/],
  ["delete from documents where kind = 'finding-decision'", /finding-decision .* differs/],
  ["update documents set latest = 1 - latest where kind = 'activity'", /activity .* differs/],
  [
    "insert into documents select kind, 'x', 1, 1, 3, at, action, actor_id, actor_name, body from documents where kind = 'entity'",
    /entity x differs/,
  ],
  [`update export_files set bytes = ${zeros(1)}`, /export .* differs/],
  [`update tree_nodes set hash = ${zeros(32)} where start = 16`, /entries 16 to 31/],
  [`update checkpoints set checkpoint = replace(checkpoint, '"at":"2', '"at":"1')`, /checkpoint’s signature/],
])('catches: %s', (statements, cause) => {
  expect(verify(tampered(statements))).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});

it('an earlier export exposes a history that somebody with the database and the key cut or wrote anew', () => {
  const folder = temporaryFolder();
  expect(nachweis(folder, ['restore', file('early.db')]).status).toBe(0);
  nachweis(folder, ['import', '-'], {
    input: [1, 2, 3].map((run) => JSON.stringify(event('COMPLETE', { run, job: 'innocent' }))).join('\n'),
  });
  expect(verify(folder).status).toBe(0);
  expect(verify(folder, '--since', file('record.pdf'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('rewritten'),
  });
});

it('the auditor’s page works as written, with no database', () => {
  const page = readFileSync(join(import.meta.dirname, '..', 'docs', 'auditor.md'), 'utf8');
  const commands = Array.from(page.matchAll(/^npx nachweis (verify \S+\.(?:zip|pdf).*)$/gm), ([, command]) =>
    command.split(' '),
  );
  const outputs = commands.map((command) => nachweis(file('absent'), command, { cwd: home }));
  expect(outputs).toMatchObject([
    { status: 0, stdout: expect.stringContaining('signer is not established') },
    { status: 0, stdout: expect.stringMatching(/the one you trust.*cited entries are in that log\. 3 are/s) },
    { status: 0, stdout: expect.stringContaining('extends') },
  ]);
  expect(existsSync(file('absent'))).toBe(false);
});

it('a PDF from before a rotation verifies, but not as the new key’s', () => {
  expect(verify(file('absent'), file('record.pdf')).status).toBe(0);
  expect(verify(file('absent'), file('record.pdf'), '--trust', file('certificate.pem'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not the one you trust'),
  });
});

it('keeps its status when nobody reads what it prints', async () => {
  const child = start(server.folder, ['verify']);
  child.stdout.destroy();
  expect([await text(child.stderr), (await child.exited)[0]]).toEqual(['', 0]);
});
