import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pack } from '@/db/packing';
import { erasures } from '@/db/schema/evidence';
import { dumpOf, onPostgres } from '@/db/testing/engines';
import { isIncluded } from '@/lib/evidence/proofs';
import { gather } from '@/lib/export/verifying/report';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { rebuild } from '@/lib/ingest/rebuild';
import { nameEverywhere } from '@/lib/testing/canaries';
import { dataset, event, uuid } from '@/lib/testing/events';
import { everyRead } from '@/lib/testing/every-read';
import { allTextOf, everyExport, exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { scrub } from './apply';
import { journalFile } from './journal';
import { applyRetention } from './retention';

const NAME = 'Müller-Lüdenscheid';
const assertions = [{ assertion: 'unique', column: 'name', success: false, actual: NAME }];
const QUOTING = event('FAIL', {
  purpose: 'p',
  error: `duplicate key (${NAME})`,
  jobFacets: { sql: { query: `delete from t where name = '${NAME}'` }, own: { note: NAME } },
  inputs: [
    dataset('t', {
      columns: 'name',
      tags: 'subject_type=customer data_category=name',
      dataQualityAssertions: { assertions },
    }),
  ],
  outputs: ['u'],
});

/** Of PostgreSQL only the rows are searched: its files are its own to overwrite. */
const onDisk = (folder, bytes) =>
  onPostgres
    ? [Buffer.from(bytes).toString('hex'), String(bytes)].filter((form) => dumpOf(folder).includes(form))
    : readdirSync(folder).filter(
        (name) =>
          name.startsWith('nachweis.db') &&
          execFileSync('cat', [join(folder, name)], { maxBuffer: 2 ** 28 }).includes(bytes),
      );
const checked = async (store, kept = []) =>
  (await gather((checks) => verifyInstallation(store, kept, checks))).map(({ result }) => result);

async function erase({ api }, text) {
  const eventIds = (await api('POST /erasures/search', { text })).items.map(({ id }) => id);
  return api('POST /erasures', { eventIds, text, reason: 'Request 17' });
}

it('erased bytes are gone from the files; records, findings and proofs stay, through a replay and a rebuild', async () => {
  const world = installation();
  const { api, send, store, folder } = world;
  const escaped = Buffer.from(JSON.stringify(QUOTING).replaceAll('ü', '\\u00fc'));
  const [{ id, index, activityId }] = await send(
    QUOTING,
    escaped,
    ...Array.from({ length: 300 }, (_, run) => event('START', { run: run + 2 })),
  );
  await completeAndApprove(api, activityId);
  const standing = () =>
    Promise.all([api('GET /findings?kind=control'), api(`GET /activities/${activityId}`), api('GET /datasets')]);
  const before = await standing();
  const checkpoint = await api('GET /log/checkpoint');
  const packed = pack(Buffer.from(JSON.stringify(QUOTING))).subarray(40, 120);
  expect(onDisk(folder, packed)).not.toEqual([]);
  expect((await api(`GET /runs?runId=${uuid(1)}`))[0].failedChecks).toMatchObject([{ actual: NAME }]);

  expect(await erase(world, NAME.toUpperCase())).toMatchObject({ erased: 2, rebuilding: false, scrubbed: true });
  expect((await send(QUOTING))[0].duplicate).toBe(true);
  expect([
    onDisk(folder, packed),
    onDisk(folder, NAME),
    (await api('POST /erasures/search', { text: NAME })).items,
  ]).toEqual([[], [], []]);
  expect(await api(`GET /runs?runId=${uuid(1)}`)).toMatchObject([
    { state: 'FAIL', error: '[erased]', failedChecks: [{ actual: null }] },
  ]);
  await expect(api(`GET /events/${id}/raw`)).rejects.toMatchObject({ status: 410 });
  expect(await standing()).toEqual(before);
  await rebuild(store);
  expect(await standing()).toEqual(before);
  expect(await checked(store, [checkpoint])).toEqual(['holds', 'holds']);
  expect(isIncluded(await api(`GET /log/inclusion?index=${index}&size=${checkpoint.size}`), checkpoint)).toBe(true);
  expect((await api('GET /log/acts?objectType=events'))[0]).toMatchObject({
    remark: 'Request 17',
    actor: { name: 'Admin' },
  });
});

const SPELLINGS = [
  ['Özdemir', 'export-özdemir'],
  ['Özdemir', 'O\u0308ZDEMIR'],
  ['özdemir', '/home/%C3%96zdemir/x'],
  ['Özdemir', 'q=%D6zdemir'],
  ['erika.muster@example.com', 'erika.muster%40example.com'],
  ['erika.muster%40example.com', 'Erika.Muster@example.com'],
  ['erika@example.com', 'next=erika%2540example.com'],
  ['Erika Strauß', 'name=erika+STRAUSS'],
  ['Jürgen', JSON.stringify({ who: 'J\\u00fcrgen' })],
  ['notes', 'C:\\notes'],
];

it.each(SPELLINGS)('%s is found and erased where it is spelled %s', async (text, spelling) => {
  const world = installation();
  const name = `a ${spelling} b`;
  await world.send(event('FAIL', { job: name, error: name, outputs: [dataset(name, { columns: spelling })] }));
  await world.api('GET /findings');
  expect(await erase(world, text)).toMatchObject({ erased: 1, remaining: { events: 0, auditEvents: 0 } });
  const [{ subject }] = await world.api('GET /findings?rule=run-failed');
  expect(subject.job.name).toMatch(/^a .*\[erased-[a-z]{10}\].* b$/i);
  expect(onDisk(world.folder, spelling)).toEqual([]);
});

it('no route, new export or file holds an erased name, and the past keeps its shape', async () => {
  const world = installation();
  const { api, store, folder } = world;
  await nameEverywhere(api, world.send, 'özdemir', { datasets: 'postgres://özdemir-db:5432', jobs: 'ns-özdemir' });
  const [kept] = await everyExport(world, api, [{ format: 'json' }]);
  const checkpoint = await api('GET /log/checkpoint');
  const asOf = new Date().toISOString();
  const shape = async () => {
    const { activities, otherFindings } = JSON.parse(await exported(world, { format: 'json', asOf }));
    const findings = (await api('GET /findings')).map(({ rule, status, firstSeen }) =>
      [rule, status, firstSeen].join(),
    );
    return [
      activities.map(({ annex }) => [annex.jobs.length, annex.findings.length]),
      otherFindings.length,
      findings.sort(),
    ];
  };
  const before = await shape();

  const { exports, remaining } = await erase(world, 'Özdemir');
  expect([kept.includes('özdemir'), exports.length, remaining]).toEqual([true, 2, { events: 0, auditEvents: 0 }]);
  for (const { id } of exports) await api(`DELETE /exports/${id}/file`);
  expect(await shape()).toEqual(before);
  await everyExport(world, api);
  for (const read of [...(await everyRead(api)).values()].flat()) {
    const answer = await api(read).catch(({ status }) => void expect(status).toBeLessThan(500));
    expect
      .soft(`${read} ${Buffer.isBuffer(answer) ? allTextOf(answer) : JSON.stringify(answer)}`)
      .not.toMatch(/zdemir/i);
  }
  await scrub(store, 20);
  expect([onDisk(folder, 'zdemir'), readFileSync(journalFile()).includes('zdemir')]).toEqual([[], false]);
  await rebuild(store);
  expect([await shape(), await checked(store, [checkpoint])]).toEqual([before, ['holds', 'holds']]);
});

it('erased jobs stay apart, and keep their activities, decisions and links through further erasures', async () => {
  const world = installation();
  const { api, send } = world;
  const names = ['export-anna-beispiel', 'export-Anna-beispiel', 'export-berta-beispiel', 'ruled-anna'];
  await send(...names.map((job, run) => event('FAIL', { job, run })));
  const jobs = await Promise.all(names.map(async (name) => (await api('GET /jobs')).find((job) => job.name === name)));
  for (const [index, { id }] of jobs.slice(0, 3).entries())
    await api('POST /assignments', { jobIds: [id], newActivity: `No. ${index}` });
  await api('POST /assignment-rules', { namespace: 'shop', name: 'ruled-ANNA*', newActivity: 'By rule' });
  const findings = await api('GET /findings?rule=run-failed');
  for (const { id } of findings) await api(`POST /findings/${id}/decisions`, { status: 'resolved', reason: id });
  const activityIds = async () => (await api('GET /jobs')).map(({ activityId }) => activityId).sort();
  const before = await activityIds();

  for (const text of ['anna', 'berta', 'beispiel']) await erase(world, text);
  await rebuild(world.store);
  expect([await activityIds(), new Set(before).size]).toEqual([before, 4]);
  for (const { id } of findings)
    expect(await api(`GET /findings/${id}`)).toMatchObject({ status: 'resolved', decision: { reason: id } });
  for (const { id } of jobs) expect(await api(`GET /runs?jobId=${id}`)).toHaveLength(1);
  expect(JSON.stringify(await api('GET /log/acts'))).not.toMatch(/anna|berta|beispiel/i);
});

it('ends the links of exports that hold the text, and one that is withdrawn is gone', async () => {
  const world = installation();
  const { api } = world;
  await everyExport(world, api, [{ format: 'json' }]);
  await world.send(event('FAIL', { job: 'erika & co', purpose: 'p' }));
  await everyExport(
    world,
    api,
    ['pdf', 'xlsx', 'json', 'zip'].map((format) => ({ format })),
  );
  const share = ({ id }) =>
    api('POST /download-links', { exportId: id, recipient: 'Audit firm', expiresOn: '2999-01-01' });
  const all = await api('GET /exports');
  const links = await Promise.all(all.map(share));
  const { exports } = await erase(world, 'Erika & Co');
  const served = await Promise.allSettled(links.map(({ link }) => api(`GET ${link.replace('/api/v1', '')}`)));
  const holding = await Promise.all(
    all.map(async ({ id }) => /erika &/.test(allTextOf(await api(`GET /exports/${id}/file`)))),
  );
  expect([served.map(({ status }) => status === 'rejected'), exports.length >= 3]).toEqual([holding, true]);
  await expect(share(exports[0])).rejects.toMatchObject({ status: 409 });
  await api(`DELETE /exports/${exports[0].id}/file`);
  await expect(api(`GET /exports/${exports[0].id}/file`)).rejects.toMatchObject({ status: 410 });
  expect(await checked(world.store)).toEqual(['holds', 'open']);
});

it('leaves the audit entries that were not chosen, and says so', async () => {
  const { api } = installation();
  await api('POST /entities', { name: 'Müller GmbH', address: 'Beispielweg 1' });
  await api('POST /activities', { name: 'Request of Erika Müller' });
  const { auditEvents } = await api('POST /erasures/search', { text: 'müller' });
  const erasure = { text: 'müller', reason: 'Request 17', auditEvents: [auditEvents[0].index] };
  expect(await api('POST /erasures', erasure)).toMatchObject({ auditEvents: 1, remaining: { auditEvents: 1 } });
  expect([await api('GET /entities'), await api('GET /activities')]).toMatchObject([
    [{ name: 'Müller GmbH' }],
    [{ name: expect.stringMatching(/^Request of Erika \[erased-/) }],
  ]);
});

it('an outline that was swapped afterwards is caught', async () => {
  const world = installation();
  await world.send(QUOTING);
  await erase(world, NAME);
  await world.store.transaction((tx) =>
    tx.orm.update(erasures).set({ outline: Buffer.from(JSON.stringify(event('COMPLETE'))) }),
  );
  expect(await checked(world.store)).toEqual(['fails']);
});

it('retention erases old events alone, and drops no finding', async () => {
  const { api, send, store } = installation();
  await send(
    { ...QUOTING, eventTime: '2020-01-01T00:00:00Z' },
    event('FAIL', { run: 2, at: new Date().toISOString() }),
  );
  expect(await applyRetention(store)).toBe(false);
  await api('PUT /erasures/retention', { days: 30 });
  while (await applyRetention(store));
  expect((await api('GET /events')).map(({ erased }) => erased)).toEqual([true, false]);
  expect([await api('GET /findings?rule=run-failed'), await checked(store)]).toMatchObject([
    [{ occurrences: 2 }],
    ['holds', 'open'],
  ]);
});
