import { expect, it } from 'vitest';
import { dataset, event, minute, uuid, WAREHOUSE } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';

const by = (state) => ({ lifecycleStateChange: { lifecycleStateChange: state } });
const OVERWRITE = by('OVERWRITE');
const dbt = (materialized) => ({ dbt_model: { config: { materialized } } });

/** crm → stage → mart, and the person is deleted from crm at minute 100. */
async function erasing() {
  const world = installation();
  let runs = 0;
  const run = (inputs, output, start, facets = OVERWRITE, end = 'COMPLETE') => {
    const options = { job: `load_${output}`, run: ++runs, inputs: inputs.split(' ').filter(Boolean) };
    const outputs = [dataset(output, facets)];
    const ending = end ? [event(end, { ...options, at: start + 5, outputs })] : [];
    return world.send(event('START', { ...options, at: start, outputs }), ...ending);
  };
  await run('crm', 'stage', 0);
  await run('stage products', 'mart', 10);
  const datasets = [{ namespace: WAREHOUSE, name: 'crm', deletedAt: minute(100) }];
  const { id } = await world.api('POST /cases', {
    kind: 'erasure',
    receivedAt: minute(90),
    requester: 'Erika Muster',
    datasets,
  });
  const get = () => world.api(`GET /cases/${id}`);
  const mark = async (name, values) =>
    world.api(`POST /cases/${id}/marks`, {
      ids: [(await get()).datasets.find((one) => one.name === name).id],
      ...values,
    });
  const states = async () => Object.fromEntries((await get()).datasets.map(({ name, state }) => [name, state]));
  return { ...world, id, run, get, mark, states };
}

it.each([
  ['an overwrite', 'cleared', ['crm', 'stage', 101]],
  ['a dbt table', 'cleared', ['crm', 'stage', 101, dbt('table')]],
  ['a drop', 'cleared', ['', 'stage', 101, by('DROP')]],
  ['an incremental model', 'waiting', ['crm', 'stage', 101, dbt('incremental')]],
  ['an overwrite from no reported source', 'waiting', ['', 'stage', 101]],
  ['an append', 'waiting', ['crm', 'stage', 101, {}]],
  ['a failed run', 'waiting', ['crm', 'stage', 101, OVERWRITE, 'FAIL']],
  ['a run under way', 'waiting', ['crm', 'stage', 101, OVERWRITE, null]],
  ['a run that began before', 'waiting', ['crm', 'stage', 98]],
  ['a run that began at that moment', 'waiting', ['crm', 'stage', 100]],
  ['a run from an uncleared copy', 'waiting', ['crm mart', 'stage', 101]],
])('after %s a copy is %s', async (_, stage, given) => {
  const { run, states } = await erasing();
  await run(...given);
  expect(await states()).toEqual({ crm: 'confirmed', stage, mart: 'waiting' });
});

it('overwriting one partition clears nothing', async () => {
  const { run, states } = await erasing();
  for (const [day, at] of [
    ['01', 20],
    ['02', 101],
  ])
    await run('crm', `events/dt=2026-03-${day}`, at);
  expect((await states()).events).toBe('waiting');
});

it('a cleared copy waits again once it is fed from an uncleared one, and so does a view of it', async () => {
  const { run, states } = await erasing();
  await run('crm', 'archive', 20, {});
  await run('crm', 'stage', 101);
  await run('stage', 'view', 110, dbt('view'));
  await run('view', 'mart', 120);
  expect(await states()).toMatchObject({ stage: 'cleared', view: 'cleared', mart: 'cleared' });
  await run('archive', 'stage', 130, {});
  expect(await states()).toMatchObject({ stage: 'waiting', view: 'waiting', mart: 'cleared' });
});

it('a reload does not clear the place where the person has yet to be deleted', async () => {
  const { run, mark, states } = await erasing();
  await mark('crm', { state: 'waiting' });
  await mark('mart', { state: 'confirmed', at: minute(100) });
  await run('shop', 'crm', 110);
  expect((await states()).crm).toBe('waiting');
});

it('closes only when no copy waits, stays as it was then, and proves each copy', async () => {
  const world = await erasing();
  const { api, id, run, mark, get, states } = world;
  const close = () => api(`POST /cases/${id}/close`, { reason: 'Done' });
  const [, completed] = await run('crm', 'stage', 101);
  await expect(close()).rejects.toMatchObject({ status: 409 });
  await expect(mark('mart', { state: 'kept' })).rejects.toMatchObject({ status: 400 });
  await mark('mart', { state: 'kept', note: '§ 147 AO' });
  const closed = await close();
  await run('mart', 'stage', 130, {});
  await run('mart', 'new', 130);
  expect([await get(), await states()]).toEqual([closed, { crm: 'confirmed', stage: 'cleared', mart: 'kept' }]);
  const proof = String(await exported(world, { document: 'case', caseId: id, format: 'json' }));
  for (const part of [uuid(3), completed.id, '§ 147 AO', 'Admin', 'backups', `${WAREHOUSE}/products`])
    expect(proof).toContain(part);
  expect(proof).not.toContain('Erika');
});

it('refuses a confirmation that a run has overtaken', async () => {
  const { run, mark } = await erasing();
  await run('stage', 'mart', 120, {});
  await expect(mark('mart', { state: 'confirmed', at: minute(110) })).rejects.toMatchObject({ status: 409 });
});
