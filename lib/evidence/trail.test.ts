import { expect, it } from 'vitest';
import { installation, travelTo } from '@/lib/testing/installation';

it('filters acts by person, object and date', async () => {
  travelTo('2026-04-01');
  const { api, person } = installation();
  const dpo = await person('dpo');
  const { id } = await api('POST /activities', { name: 'Payroll' });
  travelTo('2026-05-01');
  await dpo(`PATCH /activities/${id}`, { notes: 'x' });
  const actions = async (query) => (await api(`GET /log/acts?${query}`)).map(({ action }) => action);
  expect(await actions(`objectId=${id}`)).toEqual(['activity.edit', 'activity.create']);
  expect(await actions(`actorId=${dpo.id}`)).toEqual(['activity.edit']);
  expect(await actions('objectType=user&from=2026-04-01&to=2026-04-01')).toEqual(['user.create']);
});
