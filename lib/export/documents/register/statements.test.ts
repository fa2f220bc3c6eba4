import { expect, it } from 'vitest';
import { readSpreadsheet } from '@/lib/register/import/read-sheets';
import { event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { textOf } from '@/lib/testing/pdf';
import { COMPLETE_RECORD, CONTROLLER } from '@/lib/testing/register';

const READERS = {
  pdf: textOf,
  xlsx: async (bytes) => (await readSpreadsheet(bytes)).flatMap(({ rows }) => rows.flat()).join(' '),
  json: String,
};
const read = async (world, format, request) => READERS[format](await exported(world, { format, ...request }));

it.each(Object.keys(READERS))('the full %s names every open finding', async (format) => {
  const world = installation();
  await world.send(event('COMPLETE', { purpose: 'ads' }), event('COMPLETE', { job: 'stray', run: 2 }));
  await world.api('POST /activities', { name: 'Paper files' });
  const findings = await world.api('GET /findings');
  expect(findings.map(({ kind }) => kind)).toEqual(Array(4).fill('gap'));
  const text = await read(world, format);
  for (const { headline } of findings) expect(text).toContain(headline);
  expect(text).not.toContain('No finding');
});

async function approved(values) {
  const world = installation();
  await world.api('POST /entities', { ...CONTROLLER, dpoName: 'Dr. Alt' });
  const entry = await world.api('POST /catalogues/recipient', { name: 'Bank', contract: 'AVV 1' });
  const record = { name: 'Payroll', ...COMPLETE_RECORD, recipients: [{ recipient: 'Bank' }], ...values };
  const { id } = await world.api('POST /activities', record);
  return { ...world, entry, activity: await world.api(`POST /activities/${id}/approve`) };
}

it('an unanswered Art. 9 question is not complete, and is printed as unanswered', async () => {
  const world = await approved({ specialCategories: null });
  expect(world.activity.missing).toEqual(['specialCategories']);
  expect(await world.api('GET /overview')).toMatchObject({ approved: 1, complete: 0 });
  const request = { edition: 'authority' };
  const text = await read(world, 'pdf', request);
  for (const label of ['Joint controllers', 'Special categories', 'Criminal data'])
    expect(text.slice(text.indexOf(label)).slice(0, 70)).toContain('Not answered');
  const [{ rows }] = await readSpreadsheet(await exported(world, { format: 'xlsx', ...request }));
  expect(rows[1][rows[0].indexOf('Special categories (Art. 9)')]).toBe('Not answered');
});

it('a record that states earlier details says so everywhere, until it is approved anew', async () => {
  const world = await approved();
  const { api, entry, activity } = world;
  await api('PUT /entities/main', { ...CONTROLLER, address: 'Neuweg 2', dpoName: 'Dr. Neu' });
  await api(`PUT /catalogues/recipient/${entry.id}`, { name: 'Bank', contract: 'AVV 2' });
  expect(await api(`GET /activities/${activity.id}`)).toMatchObject({ outdated: ['controller', 'recipients'] });
  expect((await api('GET /overview')).needs.outdated).toMatchObject([{ name: 'Payroll' }]);
  const [finding] = await api('GET /findings?rule=record-outdated');
  expect(finding.details[0]).toMatch(/Approved: .*Beispielweg 1.*Now: .*Neuweg 2/);
  for (const format of ['pdf', 'xlsx']) {
    const text = await read(world, format, { edition: 'authority' });
    expect(text).toContain('1 approved version still states earlier');
    expect(text).toMatch(/Beispielweg 1.*added since the approval: Musterland GmbH \(Neuweg 2/s);
    expect(await read(world, format)).toMatch(/AVV 1.*since the approval: .*AVV 2/s);
  }
  const { activities } = JSON.parse(await read(world, 'json'));
  expect(activities[0].outdated).toMatchObject([{ field: 'controller' }, { field: 'recipients' }]);

  for (const step of ['redraft', 'approve']) await api(`POST /activities/${activity.id}/${step}`);
  expect(await api('GET /findings?rule=record-outdated')).toMatchObject([{ status: 'closed' }]);
  expect(await read(world, 'xlsx')).not.toContain('Beispielweg');
});
