import { expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { installation } from '@/lib/testing/installation';

const workbook = (sheets) =>
  writeExcelFile(
    Object.entries(sheets).map(([sheet, rows]) => ({
      sheet,
      data: rows.map((row) => row.split('|').map((value) => (value ? { value } : null))),
    })),
  ).toBuffer();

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

it('reads the ICO layout: the header in row 9, a row per purpose and category', async () => {
  const { activities, result } = await imported(
    await workbook({
      Template: [
        'Controller',
        'Name and contact details||Data Protection Officer',
        'Name|Example Ltd',
        'Address',
        'Email',
        'Telephone',
        '',
        'Article 30 Record of Processing Activities||||||Privacy Notices',
        'Business function|Purpose of processing|Categories of individuals|Categories of personal data|Categories of recipients|Retention schedule (if possible)|Article 6 lawful basis for processing personal data',
        'Finance|Payroll|Employees|Contact details|Tax office|5 years|Article 6(1)(c) - legal obligation',
        'Finance|Payroll|Employees|Pension details|Tax office|75 years|Article 6(1)(c) - legal obligation',
        'Sales|Direct marketing|Customers|Contact details|N/A|2 years|Article 6(1)(a) - consent',
      ],
    }),
  );
  expect(result.layout.headerRow).toBe(9);
  expect(activities).toMatchObject([
    { name: 'Direct marketing', recipients: null },
    {
      name: 'Payroll',
      department: 'Finance',
      purposes: [{ legalBasis: 'legal-obligation' }],
      retention: [
        { category: 'contact', period: 'P5Y' },
        { category: 'Pension details', period: 'P75Y' },
      ],
    },
  ]);
});

it('reads the CNIL layout: a sheet per activity', async () => {
  const form = (name) => [
    'Description du traitement',
    `Nom du traitement|${name}`,
    'Finalité(s) du traitement effectué',
    `Finalité principale|Gérer ${name}`,
    'Catégories de données personnelles concernées|Description|Durée de conservation',
    'Vie professionnelle|Poste|5 ans',
    'Catégories de personnes concernées|Description|Précisions',
    'Catégorie de personnes 1|Salariés',
    'Catégorie de personnes 2|Sélectionnez un élément dans cette liste',
    'Transferts hors UE|Destinataire|Pays|Type de Garanties',
    'Organisme destinataire 1|Acme|Inde|Clauses contractuelles types',
  ];
  const { activities } = await imported(
    await workbook({ Tutoriel: ['Mode d’emploi'], 'ref-1': form('Paie'), 'ref-2': form('Recrutement') }),
  );
  expect(activities).toMatchObject([
    {
      name: 'Paie',
      purposes: [{ purpose: 'Gérer Paie' }],
      subjects: [{}],
      retention: [{ period: 'P5Y' }],
      transfers: [{ country: 'IN', mechanism: 'standard-clauses' }],
    },
    { name: 'Recrutement' },
  ]);
});

it.each([
  ['an empty file', '', /no rows/],
  ['an open quotation mark', 'Name;Zweck\n"Löhne;x\nB;y', /Row 2/],
  ['a cut workbook', 'PK\x03\x04cut', /damaged/],
  ['a PDF', '%PDF-1.7', /format/],
  ['foreign JSON', '{"a":1}', /not a Nachweis export/],
])('names the cause for %s', async (_, text, cause) => {
  await expect(imported(Buffer.from(text))).rejects.toThrow(cause);
});
