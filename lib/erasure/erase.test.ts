import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { pack } from '@/db/packing';
import { erasures } from '@/db/schema/evidence';
import { dumpOf, onPostgres } from '@/db/testing/engines';
import { isIncluded } from '@/lib/evidence/proofs';
import { gather } from '@/lib/export/verifying/report';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { dataset, event, uuid } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { rebuild } from './rebuild';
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

it('text inside a name leaves every projection too', async () => {
  const world = installation();
  await world.send(
    event('FAIL', { job: 'export-erika', outputs: [dataset('erika.csv', { namespace: 'erika', columns: 'erika' })] }),
  );
  expect(await world.api('GET /findings')).toHaveLength(2);
  expect(await erase(world, 'erika')).toMatchObject({ rebuilding: true });
  await rebuild(world.store);
  expect([onDisk(world.folder, 'erika'), await world.api('GET /findings?rule=run-failed')]).toMatchObject([
    [],
    [{ subject: { job: { name: 'export-[erased]' } } }],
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
