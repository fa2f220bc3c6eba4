import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runSql } from '@/db/testing/engines';
import { dataset, event, WAREHOUSE } from '@/lib/testing/events';
import { client, nachweis, serve } from './testing/server';

const STAGING = 'postgres://staging.example.com:5432';
const scored = dataset('RISK.PUBLIC.SCORED', {
  namespace: 'snowflake://ORG-MAIN',
  columnLineage: {
    fields: { fraud_score: { inputFields: [{ namespace: 's3://lake', name: 'tx', field: 'amount' }] } },
  },
});
let server;
let staging;
const run = (...parameters) =>
  nachweis('', parameters, { env: { ...process.env, NACHWEIS_URL: server.url, NACHWEIS_API_KEY: server.key } });

beforeAll(async () => {
  server = await serve();
  await server.api('POST /lineage/batch', [
    event('COMPLETE', {
      job: 'load',
      inputs: [dataset('=cards', { columns: 'id iban', tags: 'data_category=bank' })],
      outputs: [dataset('tx', { namespace: 's3://lake' })],
    }),
    event('COMPLETE', { job: 'score "x"', run: 2, purpose: 'fraud', basis: 'consent', outputs: [scored] }),
    event('COMPLETE', {
      job: 'load',
      run: 3,
      at: '2026-06-01T00:00:00Z',
      inputs: ['=cards', 'clicks'],
      outputs: [dataset('tx', { namespace: 's3://lake' })],
    }),
  ]);
  staging = client(
    server.url,
    (await server.api('POST /keys', { name: 's', role: 'emitter', environment: 'staging' })).key,
  );
  await staging.api('POST /lineage/batch', [
    event('COMPLETE', {
      job: 'load',
      inputs: [dataset('=cards', { namespace: STAGING, columns: 'id cvv' })],
      outputs: [dataset('tx', { namespace: 's3://lake' })],
    }),
    event('COMPLETE', { job: 'score "x"', run: 2, purpose: 'fraud', basis: 'consent', outputs: [scored] }),
    event('FAIL', { job: 'trial', run: 4, purpose: 'experiment' }),
  ]);
});
afterAll(() => server.close());

it('prints the graph in each format, from a server or from the data folder', () => {
  const graph = ['graph', 'snowflake://org-main', 'risk.public.scored'];
  expect(run(...graph, '--column', 'FRAUD_SCORE').stdout).toMatch(
    /1 +s3:\/\/lake\/tx#amount +snowflake:\/\/ORG-MAIN\/RISK\.PUBLIC\.SCORED#FRAUD_SCORE/,
  );
  expect(
    JSON.parse(nachweis(server.folder, [...graph, '--format', 'json', '--as-of', '2026-04-01']).stdout).edges,
  ).toHaveLength(2);
  expect(run(...graph, '--format', 'csv').stdout).toContain(`"'=cards"`);
  expect(run(...graph, '--format', 'mermaid', '--depth', '1')).toMatchObject({
    stdout: expect.stringContaining('n0 -->|"score #34;x#34;"| n1'),
    stderr: expect.stringContaining('Cut short'),
  });
  expect(run('graph', 'a', 'b')).toMatchObject({ status: 1, stderr: expect.stringContaining('No dataset') });
});

it('only production feeds the register and its findings, after a rebuild too', async () => {
  expect([nachweis(server.folder, ['rebuild']).status, nachweis(server.folder, ['verify']).status]).toEqual([0, 0]);
  const total = async (path) => (await server.api(`GET /${path}`)).total;
  expect(
    await Promise.all(
      ['activities', 'findings?rule=run-failed', 'jobs', 'runs', 'jobs?environment=staging'].map(total),
    ),
  ).toEqual([1, 0, 2, 3, 3]);
});

it('compares two environments through a mapping, and two dates', () => {
  expect(run('diff', 'staging', 'production', '--map', `${STAGING}=${WAREHOUSE}`)).toMatchObject({
    status: 1,
    stdout: `--- staging\n+++ production\n+ ${WAREHOUSE}/clicks -> s3://lake/tx\n- ${WAREHOUSE}/=cards#cvv: ?\n+ ${WAREHOUSE}/=cards#iban: ?\n`,
  });
  expect(run('diff', '2026-04-01', '2026-07-01').stdout).toContain(`+ ${WAREHOUSE}/clicks`);
  expect(run('diff', '2026-07-01', 'production').status).toBe(0);
  expect(run('diff', 'stagign', 'production').stderr).toContain('production, staging');
});

it('checks assertions, prints each violation’s path, and writes JUnit', () => {
  const [file, report] = ['checks.yaml', 'report.xml'].map((name) => join(server.folder, name));
  const check = (...assertions) => {
    writeFileSync(file, `assertions:\n${assertions.map((one) => `  - ${one}\n`).join('')}`);
    return run('check', file, '--junit', report);
  };
  expect(
    check(
      '{dataset: "*SCORED", onlySources: ["s3://lake"]}',
      'edge: {from: "*/clicks", to: {namespace: "s3a://lake", name: tx}}',
      '{category: health, mustNotReach: "snowflake://*"}',
      'noOpenFindingAbove: medium',
      'everyJobHasPurpose: "shop/score*"',
    ).status,
  ).toBe(0);
  const { status, stdout } = check(
    '{dataset: "*SCORED", onlySources: ["*/=cards"]}',
    'edge: {from: "*/clicks", to: "*SCORED"}',
    '{category: bank, mustNotReach: "snowflake://*"}',
    'noOpenFindingAbove: none',
    'everyJobHasPurpose: true',
    '{dataset: typo, onlySources: []}',
  );
  expect([status, stdout.match(/^FAIL/gm).length]).toEqual([1, 6]);
  for (const start of ['clicks', '=cards'])
    expect(stdout).toContain(`${WAREHOUSE}/${start} -> s3://lake/tx -> snowflake://ORG-MAIN/RISK.PUBLIC.SCORED`);
  expect(readFileSync(report, 'utf8')).toContain('tests="6" failures="6"');
  expect(check('everyJobHasPurpose: true', 'noOpenFindingAbove: grave').stderr).toMatch(
    /checks\.yaml:3: assertions\.1\.noOpenFindingAbove/,
  );
});

it('the SQL views give the same picture', async () => {
  const rows = (sql) => runSql(server.folder, sql).trim().split('\n');
  const production = "where environment = 'production' order by 1 nulls first";
  expect(rows(`select from_name, to_name, runs, first_seen from nachweis_edges ${production}`)).toEqual([
    '=cards|tx|2|2026-03-02T10:00:00.000Z',
    'clicks|tx|1|2026-06-01T00:00:00.000Z',
    'tx|RISK.PUBLIC.SCORED|1|2026-03-02T10:00:00.000Z',
  ]);
  expect(rows(`select from_column, to_column from nachweis_column_edges ${production}`)).toEqual([
    'amount|FRAUD_SCORE',
  ]);
  expect(rows(`select purpose, state from nachweis_runs ${production}`)).toEqual([
    '|COMPLETE',
    '|COMPLETE',
    'fraud|COMPLETE',
  ]);
  await expect
    .poll(() => rows('select name from nachweis_activities; select rule from nachweis_findings order by 1'), {
      timeout: 60_000,
    })
    .toEqual(expect.arrayContaining(['fraud', 'job-unassigned']));
});

it('no name starts a formula in the CSV, wherever a spreadsheet ends the cell', async () => {
  const inputs = ['=1+1\nx', 'x\n=1+1', 'x;@SUM(1)', ' +1'];
  await server.api('POST /lineage', event('COMPLETE', { job: 'formulas', run: 900, inputs, outputs: ['sheet'] }));
  const { stdout } = run('graph', WAREHOUSE, 'sheet', '--format', 'csv');
  expect([stdout.match(/'/g).length, stdout.match(/[,;\n][ "]*[=+@]/)]).toEqual([4, null]);
});
