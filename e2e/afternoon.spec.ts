import { expect } from '@playwright/test';
import { dataset, event } from '@/lib/testing/events';
import { textOf } from '@/lib/testing/pdf';
import { download, fillIn, follow, test } from './demo';

const SPREADSHEET = `Nr.;Verarbeitungstätigkeit;Zweck;Rechtsgrundlage;Betroffene;Datenkategorien;Ablage;Löschfrist
7;Kundenanalyse;Sortiment planen;Art. 6 I f;Kunden;Kontaktdaten;Ordner 3;3 Jahre
8;Empfehlungen;Produkte vorschlagen;Einwilligung;Kunden;Kontaktdaten;;`;

test('from a spreadsheet and unassigned jobs to an approved record that notices drift', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  await follow(page, 'Register');
  await follow(page, 'Import');
  await page.waitForLoadState('networkidle');
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'VVT.csv', mimeType: 'text/csv', buffer: Buffer.from(SPREADSHEET, 'latin1') });
  await expect(page.getByLabel('Read as: Rechtsgrundlage')).toHaveValue('legalBasis');
  await page.getByRole('button', { name: 'Import 2 activities' }).click();
  await expect(page.getByText('2 activities were imported')).toBeVisible();

  await follow(page, 'Inbox');
  const rules = {
    'dbt-run-shop': 'Kundenanalyse',
    shop_to_warehouse: 'Kundenanalyse',
    recommendations: 'Empfehlungen',
    hr_payroll_export: 'Payroll',
  };
  for (const [group, Activity] of Object.entries(rules)) await fillIn(page, `Write a rule: ${group}`, { Activity });
  await fillIn(page, 'Assign: ops_metrics', { 'Out of scope': true, Reason: 'Machine data' });
  await fillIn(page, 'Assign: helpdesk_sync', { 'A new activity': true, 'Name of the new activity': 'Support' });
  await expect(page.getByText('No job is waiting.')).toBeVisible();

  await follow(page, 'Register');
  await follow(page, 'Kundenanalyse');
  await fillIn(page, 'Change: Categories of recipients', { Recipient: 'Einkauf' });
  await fillIn(page, 'Change: Transfers to third countries', { 'There are none': true });
  await fillIn(page, 'Change: Special categories (Art. 9)', { 'There are none': true });
  await fillIn(page, 'Change: Technical and organisational measures', { Measure: 'Pseudonymisierung' });
  await expect(page.getByRole('region', { name: 'Art. 30' })).toContainText('Complete');
  await fillIn(page, 'Approve');
  await expect(page.getByText(/Version 1, approved by Demo DPO/)).toBeVisible();
  const activity = page.url();
  const before = new Date().toISOString();

  const tagged = dataset('SHOP.MARTS.DELIVERIES', {
    namespace: 'snowflake://MUSTERLAND-MAIN',
    tags: 'subject_type=customer data_category=location',
  });
  await demo.emitter.api(
    'POST /lineage',
    event('COMPLETE', {
      namespace: 'dbt',
      job: 'dbt-run-shop.deliveries',
      parent: ['dbt-run-shop', 2],
      at: new Date(Date.now() + 1).toISOString(),
      outputs: [tagged],
    }),
  );
  await page.reload();
  await expect(page.getByRole('region', { name: /The evidence shows more/ })).toContainText('Location');
  await expect(page.locator('#data')).not.toContainText('Location');
  await page.getByRole('button', { name: 'Take all into the next draft' }).click();
  await expect(page.locator('#data')).toContainText('Location');
  await fillIn(page, 'Approve');
  await follow(page, 'Version 1 approved');
  await expect(page.locator('#data')).not.toContainText('Location');

  const exportOf = async (query) => {
    const { id } = await (
      await page.request.post('/api/v1/exports', {
        data: { format: 'pdf', language: 'de', edition: 'authority', activityId: activity.split('/').at(-1), ...query },
      })
    ).json();
    await page.goto('/exports');
    return textOf(await download(page, page.locator(`a[href*="${id}"]`)));
  };
  expect(await exportOf({ asOf: before })).toMatch(/^(?!.*Standortdaten).*Fassung 1, freigegeben/);
  expect(await exportOf({})).toMatch(/Fassung 2, freigegeben.*Standortdaten/);
});

test('a DPO says what a house tag means, accepts a table’s suggestions and takes one back', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  await page.goto('/inbox/tags');
  await fillIn(page, 'Say what it means: datenklasse: K3', {
    Means: 'A group of people',
    'In the record': 'Employees',
  });
  await expect(page.getByText('Every tag that was sent is understood.')).toBeVisible();
  await follow(page, 'Suggestions');
  await page.getByRole('button', { name: /^Accept all \d+: hr.public.mitarbeiter/ }).click();
  await expect(page.getByRole('button', { name: /hr.public.mitarbeiter/ })).toHaveCount(0);
  await page.goto('/search?q=mitarbeiter');
  await follow(page, 'hr.public.mitarbeiter');
  await expect(page.getByText('Religious affiliation (About: Employees)')).toBeVisible();
  await page.getByRole('button', { name: 'Undo: Religious affiliation' }).click();
  await expect(page.getByText('Religious affiliation')).toHaveCount(0);
});
