import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { selectDeliveries } from '@/db/queries/deliveries';
import { PERSON_ROLES } from '@/lib/auth/permissions';
import { HttpError } from '@/lib/base/http-error';
import { announce } from '@/lib/notifications/announce';
import { CATALOG, nameEverywhere, quoting } from '@/lib/testing/canaries';
import { dataset, event } from '@/lib/testing/events';
import { everyRead } from '@/lib/testing/every-read';
import { allTextOf, everyExport } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove, documentWhole } from '@/lib/testing/register';

const CANARY = 'kanarienvogel';
const HIDDEN = { datasets: 'postgres://kanarienvogel-db:5432', jobs: 'kanarienvogel-airflow' };
const PATTERNS = ['POSTGRESQL://kanarienvogel-db', 'kanarienvogel-*'];

/** Each answer that holds the canary, with the place. */
async function leaks(api, reads) {
  const found = [];
  for (const read of [...reads.values()].flat()) {
    const answer = await api(read).catch((error) =>
      error instanceof HttpError ? null : `${error.message} ${CANARY}`.replace(/\s+/g, ' '),
    );
    const text = Buffer.isBuffer(answer) ? allTextOf(answer) : JSON.stringify(answer);
    const at = text?.search(new RegExp(CANARY, 'i')) ?? -1;
    if (at >= 0) found.push(`${read}: ${text.slice(Math.max(0, at - 200), at + 40)}`);
  }
  return found;
}

it('what an event quotes reaches only those who may read events', async () => {
  const world = installation();
  const { api, send, person, store } = world;
  await api('POST /channels', { name: 'All', type: 'webhook', url: 'http://127.0.0.1:9/', minSeverity: 'low' });
  const [{ activityId }] = await send(quoting(CANARY));
  await api(`PATCH /activities/${activityId}`, { subjects: [{ subject: 'employee' }] });
  await completeAndApprove(api, activityId);
  await documentWhole(api, activityId);
  await api('POST /activities', { name: 'One to merge with' });
  await api('POST /meetings', { attendees: ['The council'] });
  await api('POST /connectors', CATALOG);
  await everyExport(world, api);
  const reads = await everyRead(api);
  for (const [route, paths] of reads) {
    const answers = await Promise.allSettled(paths.map((path) => api(path)));
    expect
      .soft(
        answers.map(({ status }) => status),
        route,
      )
      .toContain('fulfilled');
  }
  const shown = (await leaks(api, reads)).join('\n');
  expect([/GET \/runs/.test(shown), /\/raw/.test(shown), /GET \/exports/.test(shown)]).toEqual([true, true, false]);

  const pack = await api('POST /exports', { format: 'zip', rawEvents: true });
  await everyExport(world, api, []);
  for (const role of ['auditor', 'council', 'management', 'owner']) {
    const reader = await person(role);
    if (role === 'owner') await api(`PATCH /activities/${activityId}`, { ownerId: reader.id });
    expect.soft(await leaks(reader, reads), role).toEqual([]);
    await expect(reader(`GET /exports/${pack.id}/file`)).rejects.toMatchObject({ status: 403 });
    await expect(reader('POST /exports', { format: 'zip', rawEvents: true })).rejects.toMatchObject({ status: 403 });
  }
  await announce(store);
  const notices = JSON.stringify(await selectDeliveries(store));
  expect([notices.includes('"control"'), notices.includes(CANARY)]).toEqual([true, false]);
});

it('a pack has the events only when the DPO asks for them, and the log says so', async () => {
  const world = installation();
  await world.send(event('FAIL', { purpose: 'p', error: CANARY }));
  const dpo = await world.person('dpo');
  const [plain, raw] = await everyExport(world, dpo, [{ format: 'zip' }, { format: 'zip', rawEvents: true }]);
  expect([allTextOf(plain).includes(CANARY), allTextOf(raw).includes(CANARY)]).toEqual([false, true]);
  expect(JSON.parse(Buffer.from(unzipSync(plain)['proofs.json'])).entries).toMatchObject([{ index: 0 }]);
  const requests = (await dpo('GET /log/acts?objectType=export')).filter(({ action }) => action.includes('request'));
  expect(requests.map(({ action }) => action)).toEqual(['export.request-raw', 'export.request']);
});

it('no role learns a hidden name from any route or export', async () => {
  const world = installation();
  await nameEverywhere(world.api, world.send, CANARY, HIDDEN);
  await everyExport(world, world.api);
  const auditor = await world.person('auditor', { hiddenNamespaces: PATTERNS });
  const own = await everyExport(world, auditor);
  expect(own.filter((file) => /•••|left out/i.test(allTextOf(file))).length).toBeGreaterThan(5);
  const reads = await everyRead(world.api);
  expect((await leaks(world.api, reads)).length).toBeGreaterThan(50);
  for (const role of PERSON_ROLES) {
    const reader = role === 'auditor' ? auditor : await world.person(role, { hiddenNamespaces: PATTERNS });
    // An admin sets the patterns, and may read them.
    const found = (await leaks(reader, reads)).filter(
      (leak) => !/"(hiddenNamespaces|pattern)"/.test(leak) || role !== 'admin',
    );
    expect.soft(found, role).toEqual([]);
  }
});

it('nobody removes or overwrites what is hidden from them', async () => {
  const { api, send, person } = installation();
  const [, , , { activityId }] = await nameEverywhere(api, send, CANARY, HIDDEN);
  const dpo = await person('dpo', { hiddenNamespaces: PATTERNS });
  const first = async (list) => (await api(`GET /${list}`))[0].id;
  const { systems } = await dpo(`GET /activities/${activityId}`);
  for (const [route, body] of [
    [`DELETE /declarations/flows/${await first('declarations/flows')}`],
    [`DELETE /assignment-rules/${await first('assignment-rules')}`],
    [`DELETE /lineage/naming-rules/${await first('lineage/naming-rules')}`],
    [`PUT /datasets/${await first('datasets?q=report')}/sources`, { sources: ['•••', 's3://lake'] }],
    [`PATCH /activities/${activityId}`, { systems }],
    ['POST /declarations/flows', { name: 'other', from: `${HIDDEN.datasets}/x`, to: 's3://lake/x' }],
    ['POST /erasures/search', { text: CANARY }],
  ])
    await expect(dpo(route, body), route).rejects.toMatchObject({ status: 403 });
  expect(await dpo(`PATCH /activities/${activityId}`, { notes: 'Mine' })).toMatchObject({ notes: 'Mine' });
});

it.each([
  ['postgres://hr-db', 'postgres://hr-db:5432'],
  ['postgresql://HR-DB:5432/', 'postgres://hr-db'],
  ['s3a://lake', 's3://lake'],
  ['s3://lake/', 's3a://lake'],
  ['s3://lake/*', 's3://lake'],
  ['jdbc:sqlserver://hr-db;databaseName=hr', 'mssql://hr-db'],
  ['snowflake://org-main', 'snowflake://ORG-MAIN'],
])('%s hides %s, and a pattern that hides nothing says so', async (pattern, namespace) => {
  const { api, send, person } = installation();
  await send(event('COMPLETE', { inputs: [dataset('secret', { namespace })], outputs: ['open'] }));
  const engineer = await person('engineer', { hiddenNamespaces: [pattern, 's3://mistyped'] });
  expect((await engineer('GET /datasets')).map(({ name }) => name)).toEqual(['open']);
  expect((await api('GET /users'))[0].hides.map(({ namespaces }) => namespaces.length)).toEqual([1, 0]);
});
