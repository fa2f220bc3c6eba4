import { expect, it } from 'vitest';
import { fromTemplate, templateOf } from '@/lib/register/activities/templates';
import { readSpreadsheet } from '@/lib/register/import/read-sheets';
import { dataset, event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { installation } from '@/lib/testing/installation';
import { judge, textOf } from '@/lib/testing/pdf';
import { CONTROLLER, completeAndApprove } from '@/lib/testing/register';

const NAMES = 'Łódź Żółć, Αθήνα Ελλάδα, İstanbul Şişli ğı';
const FORMULA = '=HYPERLINK("https://example.com";"x")';

async function register() {
  const world = installation();
  const { api, send } = world;
  await api('POST /entities', CONTROLLER);
  const second = await api('POST /entities', {
    name: 'Tochter AG',
    email: 'info@example.com',
    representative: 'Vertreter GmbH',
  });
  await api('POST /catalogues/recipient', {
    name: NAMES,
    recipientType: 'processor',
    country: 'TR',
    contract: 'AVV 1',
    subProcessors: ['A', 'B'],
  });
  const payroll = await api('POST /activities', {
    ...fromTemplate(templateOf('payroll'), 'de'),
    notes: 'Internal remark',
    introducedOn: '2019-01-01',
    recipients: [{ recipient: NAMES }],
    transfers: [{ country: 'TR', mechanism: 'standard-clauses' }],
    screening: [],
  });
  await completeAndApprove(api, payroll.id);
  await api('POST /activities', {
    name: FORMULA,
    role: 'processor',
    entityId: second.id,
    description: 'One\ntwo',
    clients: [{ name: '+49', contact: '@x', processing: '007' }],
  });
  await send(
    event('FAIL', {
      purpose: 'fraud',
      basis: 'not a basis',
      error: 'no row for erika@example.com',
      outputs: [dataset(`long.${'x'.repeat(300)}`, { tags: 'subject_type=customer data_category=bank' })],
    }),
  );
  return { ...world, second, payroll };
}

it('signs the whole PDF, and one changed byte breaks the signature', async () => {
  const pdf = await exported(await register(), { format: 'pdf', language: 'de' });
  expect(judge(pdf, 'pdfsig')).toMatch(/ETSI\.CAdES\.detached.*Total document signed.*Signature is Valid/s);
  expect(judge(pdf, 'qpdf', '--check')).toContain('No syntax or stream encoding errors');
  expect(judge(pdf, 'qpdf', '--json', '--json-key=outlines')).toContain('Geltungsbereich');

  const text = textOf(pdf);
  for (const words of [
    NAMES,
    'Fassung 1, freigegeben von Admin',
    'ENTWURF',
    'Ein Lauf von nightly ist fehlgeschlagen',
    'Datenfluss',
    'Seite 2 von',
  ])
    expect(text).toContain(words);
  expect(text).toMatch(
    /Zwecke der.*betroffener Personen.*Empfängern.*Drittlandübermittlungen.*Löschfristen.*Maßnahmen/,
  );
  expect(text.replace(/\s/g, '')).toContain('x'.repeat(300));
  expect(text).not.toContain('erika');

  pdf[pdf.indexOf('stream') + 12] ^= 1;
  expect(judge(pdf, 'pdfsig')).toContain('Digest Mismatch');
});

it.each([
  ['short names', 38, ''],
  ['names that overflow a sheet', 30, ' and the handling of everything that comes with it'.repeat(2)],
])('the contents give each activity’s page, also from kept parts: %s', async (_, count, more) => {
  const world = installation();
  const add = (number) => world.api('POST /activities', { name: `Topic-${number}${more}` });
  const numbers = Array.from({ length: count }, (_, at) => 101 + at);
  for (const number of numbers) await add(number);
  await exported(world, { format: 'pdf' });
  await add(100);

  const pages = judge(await exported(world, { format: 'pdf' }), 'pdftotext', '-raw', '-').split('\f');
  const contents = pages.filter((page) => /\bContents\b/.test(page));
  expect(contents).toHaveLength(2);
  const listed = [...contents.join('').matchAll(/Topic-(\d+).*?ersion 1\s+(\d+)/gs)];
  expect(listed.map(([, number, page]) => [number, page].map(Number))).toEqual(
    [100, ...numbers].map((number) => [
      number,
      1 + pages.findIndex((page) => page.includes('DRAFT') && page.includes(`Topic-${number}`)),
    ]),
  );
});

it('the authority’s edition holds approved Art. 30 items alone; an export can be limited', async () => {
  const world = await register();
  const json = async (request) => JSON.parse(await exported(world, { format: 'json', ...request }));
  const authority = await json({ edition: 'authority' });
  expect(authority.activities).toMatchObject([{ id: world.payroll.id, annex: null }]);
  expect(JSON.stringify(authority)).not.toContain('Internal remark');
  expect((await json({ entityId: world.second.id })).activities).toMatchObject([{ name: FORMULA }]);
  expect((await json({ activityId: world.payroll.id })).activities).toHaveLength(1);
  expect((await json({ asOf: '2020-01-01' })).activities).toEqual([]);
});

it.each([
  ['xlsx', 'de'],
  ['xlsx', 'en'],
  ['json', 'en'],
])('%s in %s imports back without loss', async (format, language) => {
  const from = await register();
  const to = installation();
  const content = (await exported(from, { format, language })).toString('base64');
  expect((await to.api('POST /register/imports', { content })).skipped).toEqual([]);
  const stated = async (world) => {
    const { activities, entities, catalogue } = JSON.parse(await exported(world, { format: 'json' }));
    return [
      activities.map(({ id, editions }) => [id, editions.at(-1).record]),
      ...[entities, catalogue].map((list) => list.map(({ stated, revision, ...values }) => values)),
    ];
  };
  expect(await stated(to)).toEqual(await stated(from));
  expect((await from.api('POST /register/imports', { content })).activities.map(({ outcome }) => outcome)).toEqual(
    Array(3).fill('unchanged'),
  );
});

it('a cell that starts with = stays text', async () => {
  const [overview] = await readSpreadsheet(await exported(await register(), { format: 'xlsx' }));
  expect(overview.rows.flat()).toContain(FORMULA);
});

it('the annex has every dataset, and wraps a name without adding to it', async () => {
  const world = installation();
  const names = Array.from({ length: 45 }, (_, at) => `fin.public.n${at}_${'monthly_report_'.repeat(3 + (at % 6))}end`);
  await world.send(event('COMPLETE', { purpose: 'billing', outputs: names }));
  const text = judge(await exported(world, { format: 'pdf' }), 'pdftotext', '-raw', '-').replaceAll('\n', '');
  expect(names.filter((name) => !text.includes(`• ${name}`))).toEqual([]);
});
