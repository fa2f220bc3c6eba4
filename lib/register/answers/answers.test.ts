import { expect, it } from 'vitest';
import { translators } from '@/lib/language/translate';
import { behindGate } from '@/lib/projections/gate';
import { dataset, event } from '@/lib/testing/events';
import { installation } from '@/lib/testing/installation';
import { heldAbout } from './answers';

it('writing to a tied system is a disclosure and a transfer, and both ready answers know it', async () => {
  const { api, send } = installation();
  const recipient = await api('POST /catalogues/recipient', {
    name: 'Mailer Inc.',
    recipientType: 'processor',
    country: 'US',
  });
  await api('POST /catalogues/system', {
    name: 'Mailer',
    patterns: ['sftp://mailer.example.com'],
    recipient: 'Mailer Inc.',
  });
  const list = dataset('list.csv', {
    namespace: 'sftp://mailer.example.com',
    tags: 'subject_type=customer data_category=contact retention=1y',
  });
  await send(
    event('COMPLETE', { purpose: 'newsletter', outputs: [list] }),
    event('COMPLETE', { job: 'stats', run: 2, purpose: 'reading', inputs: [list] }),
  );
  await api('POST /templates/payroll/activities');

  const [newsletter, , reading] = await api('GET /activities');
  expect(newsletter).toMatchObject({
    recipients: [{ recipient: recipient.id }],
    transfers: [{ country: 'US', mechanism: null }],
  });
  expect(reading).toMatchObject({ recipients: null, transfers: null });
  expect((await api('GET /catalogues/recipient')).find(({ id }) => id === recipient.id).usedBy).toEqual([
    { id: newsletter.id, name: 'newsletter' },
  ]);
  await expect(api(`DELETE /catalogues/recipient/${recipient.id}`)).rejects.toThrow(/newsletter/);

  expect(await api('GET /answers/subjects?subject=Kunden')).toMatchObject([
    { systems: ['Mailer'], recipients: ['Mailer Inc.'], retention: [expect.stringContaining('1 year')] },
    { recipients: null },
  ]);
  expect(await api('GET /answers/subjects?subject=employee')).toMatchObject([{ name: 'Payroll' }]);
  expect(await api('GET /answers/breach?system=Mailer')).toMatchObject([
    { subjects: ['Customers'], datasets: [{ name: 'list.csv' }] },
    { name: 'reading' },
  ]);
  expect(await api('GET /overview')).toMatchObject({ activities: 3, complete: 0, evidenced: 12 });
});

it('an answer counts all datasets of which nobody has said whose data they hold, and names the first', async () => {
  const { send, store } = installation();
  const others = Array.from({ length: 12 }, (_, at) => `t${10 + at}`);
  await send(
    event('COMPLETE', { inputs: [dataset('people', { tags: 'subject_type=customer' })], outputs: ['a_copy'] }),
    event('COMPLETE', { job: 'other', run: 2, outputs: others }),
  );
  const { datasets, unknown } = await behindGate(store, (db) => heldAbout(db, 'customer', translators.en));
  expect(datasets.map(({ name }) => name)).toEqual(['a_copy', 'people']);
  expect(unknown.find((line) => line.includes('t10'))).toMatch(/\b13\b.*a_copy.*t16, …/);
});

it('a period for one category does not answer for the others', async () => {
  const { api } = installation();
  const data = [{ category: 'salary' }, { category: 'bank' }];
  const missing = async (...retention) =>
    (await api('POST /activities', { name: `Payroll ${retention.length}`, data, retention })).missing;
  expect(await missing({ period: '6 years', category: 'salary' })).toContain('retention');
  expect(await missing({ period: '6 years', category: 'salary' }, { period: '1 year' })).not.toContain('retention');
});
