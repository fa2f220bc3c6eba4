import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';

async function imported(bytes, options = {}) {
  const { api } = installation();
  const again = (more = {}) =>
    api('POST /register/imports', { content: bytes.toString('base64'), ...options, ...more });
  return { api, again, result: await again(), activities: await api('GET /activities') };
}

const GERMAN = [
  'Verzeichnis von Verarbeitungstätigkeiten;;;;;;',
  'Nr.;Bezeichnung;Zweck;Rechtsgrundlage;Betroffene;Drittland;Löschfrist;Ablage',
  '1;Löhne;Abrechnung;Art. 6 Abs. 1 lit. b DSGVO;Beschäftigte;nein;10 Jahre;Ordner 7',
  '2;Versand;"Lieferung, Rückgabe";Art. 6 I b;"Kunden;\nLieferanten";USA;;',
  '3;Einkauf;Bestellung;Vertrag;Lieferanten;-;;',
].join('\r\n');

it('reads a German office’s CSV, keeps what maps to nothing, and makes no duplicates', async () => {
  const { activities, result, again, api } = await imported(Buffer.from(GERMAN, 'latin1'));
  expect(result.layout.headerRow).toBe(2);
  const contract = [{ legalBasis: 'contract' }];
  expect(activities).toMatchObject([
    { name: 'Einkauf', purposes: contract, transfers: null },
    {
      name: 'Löhne',
      status: 'draft',
      purposes: contract,
      subjects: [{ subject: 'employee' }],
      transfers: [],
      retention: [{ period: 'P10Y' }],
      notes: 'Ablage: Ordner 7',
    },
    { name: 'Versand', purposes: contract, subjects: [{ subject: 'customer' }, {}], transfers: [{ country: 'US' }] },
  ]);
  await api(`PATCH /activities/${activities[1].id}`, { notes: 'Checked' });
  expect((await again()).activities.map(({ outcome }) => outcome)).toEqual(['kept', 'unchanged', 'unchanged']);
  expect(await api('GET /activities')).toHaveLength(3);
});

it('a preview changes nothing, and a corrected mapping is followed', async () => {
  const { activities, result } = await imported(Buffer.from('Was,Wozu\nKantine,Essen'), {
    preview: true,
    mapping: ['name', 'purposes'],
  });
  expect([activities, result.activities]).toMatchObject([
    [],
    [{ name: 'Kantine', outcome: 'create', purposes: [{ purpose: 'Essen' }] }],
  ]);
});

it('says which cells it did not understand', async () => {
  const { result, activities } = await imported(Buffer.from('Name,Zweck,Einführung\nKantine,Essen,03/04/2026'));
  expect([result.unread, activities]).toMatchObject([
    [{ place: '2' }],
    [{ introducedOn: null, notes: 'Einführung: 03/04/2026' }],
  ]);
});

it('the preview shows each cell beside its result, and a correction is saved and outlasts the next import', async () => {
  const { result, again, api } = await imported(
    Buffer.from('Name;Zweck;Drittland\nKantine;Essen;ja\nParken;Plätze;nein'),
    { preview: true },
  );
  expect(result.activities[0].fields.find(({ field }) => field === 'transfers')).toMatchObject({
    cells: [{ heading: 'Drittland', text: 'ja' }],
    saved: [],
    doubts: [expect.stringMatching(/third country/)],
  });
  const corrections = [
    { place: '2', record: { transfers: [{ country: 'Japan' }] } },
    { place: '3', leaveOut: true },
  ];
  await again({ preview: false, corrections, organisation: { name: 'Musterland GmbH' } });
  await again({ preview: false, corrections: corrections.slice(1) });
  expect(await api('GET /activities')).toMatchObject([
    { name: 'Kantine', transfers: [{ country: 'JP' }], notes: 'Drittland: ja' },
  ]);
  expect(await api('GET /entities')).toMatchObject([{ id: 'main', name: 'Musterland GmbH' }]);
  await expect(again({ corrections: [{ place: '9', leaveOut: true }] })).rejects.toThrow(/corrections.place/);
});

it('offers terms that may be the same, and remembers the answer', async () => {
  const file = Buffer.from('Name;Zweck;Empfänger\nA;a;Wolke GmbH\nB;b;Wolke GmbH\nC;c;Wolke\nD;d;Regen AG');
  const { result, again, api } = await imported(file, { preview: true });
  expect(result.alike).toMatchObject([{ kind: 'recipient', term: 'Wolke', into: 'Wolke GmbH' }]);
  await again({ preview: false, sameTerms: [{ kind: 'recipient', term: 'Wolke', into: 'Wolke GmbH' }] });
  expect((await api('GET /catalogues/recipient')).at(-1)).toMatchObject({ name: 'Wolke GmbH', usedBy: [{}, {}, {}] });
  expect(await again()).toMatchObject({ alike: [], saves: false });
});

it('refuses a workbook that unpacks past the limit', async () => {
  const bomb = zipSync({ 'xl/sharedStrings.xml': Buffer.alloc(2 ** 27 + 1, ' ') }, { level: 1 });
  await expect(imported(Buffer.from(bomb))).rejects.toMatchObject({ status: 413 });
});

it.each([
  ['an empty file', '', /no rows/],
  ['an open quotation mark', 'Name;Zweck\n"Löhne;x\nB;y', /Row 2/],
  ['a cut workbook', 'PK\x03\x04cut', /damaged/],
  ['one row too many', `Name;Zweck\n${'A;B\n'.repeat(20_000)}`, /20,000 rows/],
  ['one column too many', `Name;Zweck\n${'A;'.repeat(2000)}B`, /2,000 columns/],
  ['a PDF', '%PDF-1.7', /format/],
  ['foreign JSON', '{"a":1}', /not a Nachweis export/],
])('names the cause for %s', async (_, text, cause) => {
  await expect(imported(Buffer.from(text))).rejects.toThrow(cause);
});
