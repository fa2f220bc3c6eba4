import { expect, it } from 'vitest';
import { installation } from '@/lib/testing/installation';
import { savedByLibreOffice, workbook } from '@/lib/testing/spreadsheets';
import { readRegisterFile } from '../read-file';
import { readSpreadsheet } from '../read-sheets';
import { expectEveryCellKept } from '../testing/every-cell';
import { BY_COLUMN, cnilForm, DSK_COVER, dskForm, ICO, OFFICE } from '../testing/registers';

const FILES = {
  office: { Verzeichnis: OFFICE },
  ico: { Template: ICO },
  columns: { Blatt: BY_COLUMN },
  cnil: {
    Tutoriel: ['Mode d’emploi'],
    Modèle: cnilForm('', false),
    'ref-1': cnilForm('Paie'),
    'ref-2': cnilForm('Recrutement'),
  },
  dsk: {
    Vorblatt: DSK_COVER,
    Eins: dskForm('Schulung'),
    Zwei: [...dskForm('Reisen', 'Kanada'), '', ...dskForm('Urlaub')],
  },
};

async function imported(sheets) {
  const { api } = installation();
  const content = (await workbook(sheets)).toString('base64');
  const result = await api('POST /register/imports', { content });
  return { api, result, activities: await api('GET /activities') };
}

it('reads an office’s table with a title, a header of two rows and a footer', async () => {
  const { api, result, activities } = await imported(FILES.office);
  expect(activities).toMatchObject([
    {
      name: 'Hosting',
      role: 'processor',
      clients: [{ name: 'Kunde AG', contact: 'Weg 2, 12345 Ort', processing: 'Betrieb des Shops' }],
      notes: 'Rechtsgrundlage: Art. 28\nLöschfrist: Vertragsende',
    },
    {
      name: 'Löhne',
      purposes: [
        { purpose: 'Abrechnung', legalBasis: 'contract', basisDetail: null },
        { purpose: 'Meldungen', legalBasis: 'legal-obligation', basisDetail: expect.stringContaining('§ 28a') },
      ],
      subjects: [{ subject: 'employee' }],
      data: [{ category: 'Bankdaten' }, { category: 'religion' }],
      specialCategories: [{ special: 'religious-or-philosophical-beliefs', condition: 'b' }],
      recipients: [{ recipient: 'accounting' }, { recipient: 'tax-office' }, {}],
      measures: [{ measure: 'Backup' }],
      systems: [{ system: 'DATEV' }],
      assessment: 'abgeschlossen am 02.05.2024',
      introducedOn: '2019-02-01',
      notes: 'Ablage: Ordner 7\nOwner: Frau Beispiel',
    },
    {
      name: 'Versand',
      subjects: [{ subject: 'customer' }],
      specialCategories: [],
      transfers: [{ country: 'US', recipient: 'Wolke, Inc.', mechanism: null }],
      systems: [{ system: 'DATEV' }],
      retention: null,
      measures: null,
      assessment: null,
      introducedOn: null,
    },
  ]);
  expect((await api('GET /catalogues/recipient')).filter(({ stated }) => stated)).toMatchObject([
    { name: 'Lohnwerk GmbH', recipientType: 'processor', contractSignedOn: '2024-03-12' },
  ]);
  expect(await api('GET /findings?rule=transfer-unprotected')).toHaveLength(1);
  expect(result.organisation).toMatchObject({
    name: 'Musterland GmbH',
    address: 'Beispielweg 1, 12345 Musterstadt',
    dpoName: 'Erika Muster',
    dpoContact: 'dsb@example.com',
  });
  expect([result.remarks.at(-1), await api('GET /entities')]).toEqual(['Stand: 01.12.2026', []]);
});

it('reads the ICO layout: the header in row 9, a row per purpose and category', async () => {
  const { activities, result } = await imported(FILES.ico);
  expect(result).toMatchObject({
    layout: { headerRow: 9 },
    organisation: { name: 'Example Ltd', address: '1 High Street', dpoName: 'Jo Example' },
  });
  expect(activities).toMatchObject([
    { name: 'Direct marketing', recipients: null },
    {
      name: 'Payroll',
      department: 'Finance',
      purposes: [{ legalBasis: 'legal-obligation' }],
      data: [{ subjects: ['employee'] }, { subjects: ['Pensioners'] }],
      retention: [
        { category: 'contact', period: 'P5Y' },
        { category: 'Pension details', period: 'P75Y' },
      ],
    },
  ]);
});

it('reads one activity per column, and passes over a column of advice', async () => {
  expect((await imported(FILES.columns)).activities).toMatchObject([
    { name: 'Kantine', purposes: [{ legalBasis: 'contract' }], transfers: [], notes: 'Kostenstelle: 4711' },
    { name: 'Parkplatz', transfers: [{ country: 'JP' }] },
  ]);
});

it('reads the CNIL’s forms without their links, and makes nothing of a blank one', async () => {
  const { activities, result } = await imported(FILES.cnil);
  expect(activities).toMatchObject([
    {
      name: 'Paie',
      introducedOn: '2019-04-03',
      purposes: [{ purpose: 'Gérer Paie' }],
      subjects: [{ subject: 'employee' }],
      data: [{ category: 'État civil / identité (Nom, prénom)' }, {}],
      specialCategories: [{ special: 'health' }],
      retention: [{ period: 'P5Y' }],
      transfers: [{ country: 'IN', recipient: 'Acme', mechanism: 'standard-clauses' }],
    },
    { name: 'Recrutement' },
  ]);
  expect(JSON.stringify(activities)).not.toContain('►');
  expect(result.organisation).toMatchObject({
    name: 'Exemple SA',
    address: '2 rue Haute\n69001 Lyon',
    email: 'info@example.com',
  });
  await expect(imported({ Modèle: cnilForm('', false) })).rejects.toThrow(/no rows/);
});

it('reads the DSK’s forms by their ticks', async () => {
  const { activities, result } = await imported(FILES.dsk);
  expect(activities).toMatchObject([
    { name: 'Reisen', transfers: [{ country: 'CA' }] },
    {
      name: 'Schulung',
      reference: '7',
      department: 'Personal',
      introducedOn: '2020-03-01',
      reviewOn: null,
      purposes: [{ purpose: 'Schulung durchführen' }],
      subjects: [{ subject: 'employee' }, { subject: 'Praktikanten' }],
      data: [{ category: 'contact' }],
      specialCategories: [{ special: 'health' }],
      recipients: [{ recipient: 'works-council' }],
      transfers: [],
      retention: [{ period: 'P3Y' }],
      measures: [{ measure: 'Virenschutz' }],
      notes: expect.stringMatching(/05\.06\.2024.*Frau Beispiel, 0123 456/s),
    },
    { name: 'Urlaub' },
  ]);
  expect(result.organisation).toMatchObject({
    name: 'Musterland GmbH',
    address: 'Beispielweg 1\n12345 Musterstadt',
    dpoName: 'Muster, Erika',
  });
});

it('reads a sheet per department, and names the sheets that it leaves', async () => {
  const header = 'Tätigkeit|Zweck|Betroffene';
  const { activities, result } = await imported({
    Personal: [header, 'Termine|Gespräche|Bewerber'],
    Dienstleister: ['Name|Anschrift|AVV|Drittland', 'Wolke AG|Weg 1|ja|nein'],
    Werkstatt: ['Titel', `${header}|Drittland`, 'Termine|Reparaturen|Kunden|nein'],
  });
  expect(activities.map(({ notes }) => notes).sort()).toEqual(['Sheet: Personal', 'Sheet: Werkstatt']);
  expect(result.layout.otherSheets).toEqual(['Dienstleister']);
});

it.each(Object.keys(FILES))('every cell of the %s file ends in a field or in the notes', async (name) => {
  const bytes = await workbook(FILES[name]);
  await expectEveryCellKept(installation().store, bytes, await readSpreadsheet(bytes));
});

it.each(['xlsx', 'ods', 'xls'])('a workbook that LibreOffice saves as %s gives the same', async (format) => {
  const date = { value: new Date('2021-11-30'), type: Date, format: 'dd/mm/yy' };
  const merged = [
    [{ value: 7, format: '000' }, { value: 'Zwei Zeilen\n„Größe“ & <mehr>', rowSpan: 2 }, 'Eins', date],
    [{ value: 7, format: '000' }, null, 'Zwei', date],
  ];
  const original = await workbook({ ...FILES.office, Mehr: ['Nr.|Bezeichnung|Zweck|Eingeführt am', ...merged] });
  const read = async (bytes) => (await readRegisterFile(bytes, { language: 'en' })).bundle;
  const expected = await read(original);
  expect(expected.activities.at(-1).record).toMatchObject({
    reference: '007',
    introducedOn: '2021-11-30',
    purposes: [{}, {}],
  });
  expect(await read(savedByLibreOffice(original, format))).toEqual(expected);
});
