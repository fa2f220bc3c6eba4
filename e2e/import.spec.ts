import { expect } from '@playwright/test';
import { savedByLibreOffice, workbook } from '@/lib/testing/spreadsheets';
import { fillIn, follow, test } from './demo';

const pick = (list, at) => list[at % list.length];

/** Two hundred activities as offices keep them: merged departments, blank rows, and a spelling of its own in each cell. */
function messyRegister(first = []) {
  const rows = Array.from({ length: 200 }, (_, at) => [
    { value: at + 1 + first.length },
    at % 10 === 0 ? { value: `Abteilung ${at / 10}`, rowSpan: 10 } : null,
    ` Verfahren ${at + 1} `,
    at % 2 ? '1. Abwicklung\n2. Werbung' : 'Verwaltung',
    at % 2
      ? '1. Art. 6 I b\n2. Art. 6 Abs. 1 lit. a DSGVO'
      : pick(['lit. c (§ 147 AO)', 'Rechtliche Verpflichtung'], at / 2),
    pick(['Mitarbeiter/innen', 'Arbeitnehmer', 'Mitarbeiterinnen und Mitarbeiter'], at),
    'Vor- und Nachname, Vertrags-, Rechnungs- und Zahlungsdaten',
    pick(['Wolke, Inc.', 'Rot & Partner, München', 'Wolke'], at),
    at === 4 ? 'ja' : pick(['Keiner', 'Wolke (USA) – SCC vorhanden', 'Indien – SCC FEHLT', 'nein (EU)'], at),
    pick(['DATEV', 'Datev'], at),
    at % 2 ? { value: new Date('2021-11-30'), type: Date, format: 'dd.mm.yy' } : '1. März 2020',
  ]);
  const header =
    'Lfd. Nr.|Abteilung|Verarbeitungstätigkeit|Zwecke|Rechtsgrundlage|Betroffene|Datenarten|Empfänger|Drittland|Software|Eingeführt am';
  const title = [{ value: 'Verzeichnis nach Art. 30', columnSpan: 11 }];
  const sheets = {
    Anleitung: ['Bitte ausfüllen'],
    Verzeichnis: [title, '', header, ...first, ...rows.slice(0, 100), '', ...rows.slice(100), '', 'Stand: 2026'],
  };
  return workbook(sheets).then((xlsx) => savedByLibreOffice(xlsx, 'ods'));
}

test('a messy workbook is previewed, corrected, imported, updated and undone', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  const items = async (path) => (await (await page.request.get(`/api/v1${path}`)).json()).items;
  const imported = async () =>
    (await items('/activities?limit=500')).filter(({ name }) => /^(Verfahren|Neu)/.test(name));
  const upload = async (name, buffer) =>
    page.locator('[type=file]').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  await page.goto('/register/import');
  await upload('first.ods', await messyRegister());

  await page.getByRole('button', { name: 'To check (1)' }).click();
  await page.getByText('Verfahren 5', { exact: true }).click();
  const transfers = page.getByRole('row', { name: /^Transfers to third countries/ });
  await expect(transfers).toContainText(/Drittland\s*ja.*does not say plainly/s);
  await fillIn(page, 'Correct: Transfers to third countries, Verfahren 5', { 'Country or organisation': 'Japan' });
  await expect(transfers).toContainText(/Japan.*Corrected/s);
  await page.getByLabel('“Wolke” is “Wolke, Inc.”').check();
  await page.getByRole('button', { name: 'Import 200 activities' }).click();
  await expect(page.getByText('200 activities were imported')).toBeVisible();

  const activities = await imported();
  const distinct = (valuesOf) => [...new Set(activities.flatMap(valuesOf))].sort();
  expect({
    departments: distinct(({ department }) => department).length,
    purposes: distinct(({ purposes }) => purposes.map(({ purpose, legalBasis }) => `${purpose} ${legalBasis}`)),
    subjects: distinct(({ subjects }) => subjects.map(({ subject }) => subject)),
    data: distinct(({ data }) => data.map(({ category }) => category)),
    recipients: distinct(({ recipients }) => recipients.map(({ recipient }) => recipient)).length,
    transfers: distinct(({ transfers }) => transfers.map(({ country, mechanism }) => `${country} ${mechanism}`)),
    systems: distinct(({ systems }) => systems.map(({ system }) => system)),
    dates: distinct(({ introducedOn }) => introducedOn),
  }).toEqual({
    departments: 20,
    purposes: ['Abwicklung contract', 'Verwaltung legal-obligation', 'Werbung consent'],
    subjects: ['employee'],
    data: ['Vertrags-, Rechnungs- und Zahlungsdaten', 'Vor- und Nachname'],
    recipients: 2,
    transfers: ['IN null', 'JP null', 'US standard-clauses'],
    systems: ['DATEV'],
    dates: ['2020-03-01', '2021-11-30'],
  });

  await upload('second.ods', await messyRegister(['1|Recht|Neu|Prüfung']));
  await expect(page.getByRole('button', { name: 'New draft (1)' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Changed (200)' })).toBeVisible();
  await page.getByRole('button', { name: 'Import 201 activities' }).click();
  await fillIn(page, 'Undo: second.ods');
  await expect(page.getByRole('row', { name: /second\.ods/ })).toContainText('Undone');
  expect((await imported()).map(({ id, digest }) => [id, digest])).toEqual(
    activities.map(({ id, digest }) => [id, digest]),
  );

  await page.goto('/catalogues?kind=system');
  await fillIn(page, 'Merge: DATEV', { 'Means the same as': 'File storage' });
  await expect(page.getByRole('row', { name: /^File storage/ })).toContainText(/20\d activities/);
  await page.goto('/register?q=Verfahren+200');
  await follow(page, 'Verfahren 200');
  await fillIn(page, 'Delete the draft');
  await expect.poll(async () => (await imported()).length).toBe(199);
});
