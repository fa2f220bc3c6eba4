import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { completeAndApprove } from '@/lib/testing/register';
import { termKey } from './term-key';

it.each([
  [
    'subject',
    'Kunden',
    ['Kund:innen', 'KundInnen', 'Kunden und Kundinnen', 'Kunde (m/w/d)', 'Kund(inn)en'],
    ['Kundinnen', 'Kunden der Kunden'],
  ],
  ['subject', 'Ärzte', ['Ärztinnen und Ärzte', 'Aerzte', 'Ärzt*innen', 'Ärztinnen/Ärzte'], ['Zahnärzte']],
  ['system', 'DATEV Lohn', ['Datev-Lohn'], ['DATEV']],
  ['retention', '1,5 Jahre', ['1,5 jahre'], ['15 Jahre', '1-5 Jahre']],
])('as a %s, %s has one key with its spellings alone', (kind, name, same, others) => {
  const keyed = [...same, ...others].filter((one) => termKey(kind, one) === termKey(kind, name));
  expect(keyed).toEqual(same);
});

it('a text merged into an entry is found by the answers, and an approved version reads as it did', async () => {
  const { api } = installation();
  const { id } = await api('POST /activities', { name: 'Canteen', subjects: [{ subject: 'Employees (internal)' }] });
  await completeAndApprove(api, id);
  const version = await api(`GET /activities/${id}/versions/1`);
  expect(await api('GET /catalogues/subject/unlisted')).toMatchObject([
    { term: 'Employees (internal)', alike: 'employee' },
  ]);
  expect(await api('GET /answers/subjects?subject=employee')).toEqual([]);
  await api('POST /catalogues/subject/merge', { term: 'Employees (internal)', into: 'employee' });
  expect(await api('GET /answers/subjects?subject=employee')).toMatchObject([{ id }]);
  expect(await api(`GET /activities/${id}/versions/1`)).toEqual(version);
  expect((await api(`GET /activities/${id}`)).outdated).toEqual(['subjects']);
});

it('merged entries keep all that each said, through a further merge', async () => {
  const { api } = installation();
  const add = (values) => api('POST /catalogues/recipient', values);
  const [a, b, c] = [
    await add({ name: 'Cloud', contract: 'A-1' }),
    await add({ name: 'Cloud Inc.', contract: 'B-2', country: 'US' }),
    await add({ name: 'Cloud Group' }),
  ];
  const { id } = await api('POST /activities', { name: 'Hosting', recipients: [{ recipient: a.id }] });
  await completeAndApprove(api, id);
  await api('POST /catalogues/recipient/merge', { term: a.id, into: b.id });
  await api('POST /catalogues/recipient/merge', { term: b.id, into: c.id });
  expect((await api('GET /catalogues/recipient')).filter(({ stated }) => stated)).toMatchObject([
    { name: 'Cloud Group', aliases: ['Cloud', 'Cloud Inc.'], contract: 'B-2; A-1', country: 'US', usedBy: [{ id }] },
  ]);
  expect((await api(`GET /activities/${id}`)).outdated).toEqual(['recipients', 'transfers']);
  await expect(api(`DELETE /catalogues/recipient/${c.id}`)).rejects.toThrow(/Hosting/);
  const other = await add({ name: 'Cloud Ltd.', country: 'GB' });
  await expect(api('POST /catalogues/recipient/merge', { term: other.id, into: c.id })).rejects.toThrow(/Country/);
});

it('a sub-processor that was entered by name stays the same entry, whatever it is called later', async () => {
  const { api } = installation();
  const host = await api('POST /catalogues/recipient', { name: 'Host', country: 'US' });
  const { id } = await api('POST /catalogues/recipient', { name: 'Mailer', subProcessors: ['Host', 'Unlisted'] });
  await api('POST /activities', { name: 'Newsletter', recipients: [{ recipient: id }] });
  for (const name of ['Hosting Inc.', 'Hosting Inc.'])
    await api(`PUT /catalogues/recipient/${host.id}`, { name, country: 'US', aliases: [] });
  await expect(api(`DELETE /catalogues/recipient/${host.id}`)).rejects.toThrow(/Mailer/);
  expect((await api('GET /catalogues/recipient')).find((one) => one.id === id).subProcessors).toEqual([
    host.id,
    'Unlisted',
  ]);
});
