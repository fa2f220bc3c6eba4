import { expect, it } from 'vitest';
import { exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';
import { textOf } from '@/lib/testing/pdf';
import { completeAndApprove } from '@/lib/testing/register';

async function withProcessor(values) {
  const world = installation();
  const { api } = world;
  const processor = { name: 'Wolke GmbH', recipientType: 'processor', country: 'DE' };
  const entry = await api('POST /catalogues/recipient', { ...processor, ...values });
  const { id } = await api('POST /activities', {
    name: 'Hosting',
    recipients: [{ recipient: entry.id }],
    transfers: [],
  });
  const open = async () =>
    (await api('GET /findings?status=open'))
      .map(({ rule }) => rule)
      .filter((rule) => /^(processor|contract|transfer)/.test(rule))
      .sort();
  return {
    ...world,
    id,
    entry,
    open,
    change: (more) => api(`PUT /catalogues/recipient/${entry.id}`, { ...processor, ...more }),
  };
}

it('a contract is a signing date or a file, and its end is watched', async () => {
  travelTo('2031-01-10T10:00Z');
  const { api, entry, open, change } = await withProcessor({ contract: 'fehlt noch' });
  expect(await open()).toEqual(['processor-uncontracted']);
  const file = await api('POST /attachments', {
    recipientId: entry.id,
    topic: 'contract',
    fileName: 'avv.pdf',
    content: btoa('%PDF'),
  });
  expect(await open()).toEqual([]);
  await api(`DELETE /attachments/${file.id}`);
  await change({ contractSignedOn: '2031-02-01', contractEndsOn: '2031-06-30' });
  const states = [];
  for (const day of ['01-31', '02-01', '05-01', '06-30', '07-01']) {
    travelTo(`2031-${day}T10:00Z`);
    states.push((await open()).join());
  }
  expect(states).toEqual([
    'processor-uncontracted',
    '',
    'contract-ending',
    'contract-ending',
    'processor-uncontracted',
  ]);
});

it('a transfer anywhere down the chain shows, also to the authority, and a circle ends', async () => {
  const world = await withProcessor({
    contractSignedOn: '2024-01-01',
    contract: 'Internal file 7',
    subProcessors: ['Regen BV'],
  });
  const { api, id, open } = world;
  expect(await open()).toEqual(['transfer-unassessed']);
  await api('POST /catalogues/recipient', {
    name: 'Regen BV',
    country: 'NL',
    subProcessors: ['Schnee Inc.', 'Wolke GmbH'],
  });
  const below = await api('POST /catalogues/recipient', { name: 'Schnee Inc.', country: 'US' });
  expect(await open()).toEqual(['transfer-unprotected']);
  await completeAndApprove(api, id);
  await api('POST /activities', { name: 'Unfinished' });
  const text = textOf(await exported(world, { format: 'pdf', edition: 'authority', language: 'de' }));
  expect(text).toMatch(/Vereinigte Staaten.*Schnee Inc\..*Unterauftragsverarbeiter von Regen BV/s);
  expect(text).not.toMatch(/Unfinished|Internal file|Jobs|Entw[uü]rf[^e]/);
  const protect = (more) =>
    api(`PUT /catalogues/recipient/${below.id}`, {
      name: 'Schnee Inc.',
      country: 'US',
      mechanism: 'standard-clauses',
      ...more,
    });
  await protect({});
  expect(await open()).toEqual(['transfer-unassessed']);
  await protect({ transferAssessedOn: '2024-02-01' });
  expect(await open()).toEqual([]);
  await expect(api(`DELETE /catalogues/recipient/${below.id}`)).rejects.toThrow(/Regen BV/);
});

it('a sub-processor that was typed with its country is abroad, whatever covers another firm there', async () => {
  const { api, id, open } = await withProcessor({
    contractSignedOn: '2024-01-01',
    subProcessors: ['Schnee Inc., USA'],
  });
  await api(`PATCH /activities/${id}`, {
    transfers: [{ country: 'US', recipient: 'Other Inc.', mechanism: 'data-privacy-framework' }],
  });
  expect(await open()).toEqual(['transfer-unprotected']);
});

it('Germany is no third country, nor are the Union’s far regions', async () => {
  const { api, id, open } = await withProcessor({ contractSignedOn: '2024-01-01', country: 'RE' });
  await expect(api(`PATCH /activities/${id}`, { transfers: [{ country: 'Deutschland' }] })).rejects.toMatchObject({
    status: 400,
  });
  await api(`PATCH /activities/${id}`, {
    transfers: 'Åland GP MQ GF YT MF Kanaren'.split(' ').map((country) => ({ country })),
  });
  expect(await open()).toEqual([]);
});
