import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { nachweis } from '@/cli/testing/server';
import { download, fillIn, follow, test } from './demo';

const today = new Date().toISOString().slice(0, 10);

/** Asks for a document from the page that is open, checks it offline, and returns to the page. */
async function signed(page, button) {
  const url = page.url();
  await fillIn(page, button);
  await page.waitForURL('**/exports');
  const link = page
    .getByRole('row')
    .nth(1)
    .getByRole('link', { name: /^Download/ });
  const folder = test.info().outputPath();
  writeFileSync(join(folder, 'document.pdf'), await download(page, link));
  expect(nachweis(folder, ['verify', join(folder, 'document.pdf')]).status).toBe(0);
  await page.goto(url);
}

async function open(page, button, values) {
  await page.goto('/cases');
  await fillIn(page, button, values);
  await page.waitForURL(/cases\/\w+/);
}

test('each kind of case goes from receipt to a signed document', async ({ demo }) => {
  const dpo = await demo.signIn('dpo', { timezoneId: 'Europe/Berlin' });
  await expect(dpo.getByRole('region', { name: 'Deadlines' }).getByRole('link')).toHaveText([
    /^Breach/,
    /^Access request/,
  ]);

  await test.step('a breach', async () => {
    await open(dpo, 'New breach', {
      'Known since': '2026-06-01T10:00',
      'What happened': 'A key leaked.',
      Warehouse: true,
    });
    await expect(dpo.getByText(/Overdue.*4 Jun 2026, 08:00 UTC/)).toBeVisible();
    await expect(dpo.getByRole('region', { name: 'Datasets' }).getByRole('row')).toHaveCount(1 + 8);
    await expect(dpo.getByRole('region', { name: 'What is touched' })).toContainText(
      /Contact details.*Name.*suggested/s,
    );
    await fillIn(dpo, 'Change: Extent', { 'People, roughly': '1200', 'Likely consequences': 'Phishing' });
    await fillIn(dpo, 'Change: Assessment and decision', {
      'Risk to the people': 'A high risk',
      'The authority, Art. 33': 'To be notified',
      'Reason for the decision': 'Addresses and scores.',
      'Notified at': '2026-06-02T09:00',
    });
    await signed(dpo, 'Draft the notice');
    await fillIn(dpo, 'Close the case', { Reason: 'Notified.' });
    await dpo.goto('/cases');
    await signed(dpo, 'Register of breaches');
  });

  await test.step('an access request', async () => {
    await open(dpo, 'New access request', {
      Received: today,
      Requester: 'Kim Beispiel',
      'Group of people': 'Employees',
    });
    await fillIn(dpo, 'Extend', { Reason: 'Many systems.', 'The person was told on': today });
    await fillIn(dpo, 'Confirm: hr.public.mitarbeiter');
    await expect(dpo.getByRole('row', { name: /^hr.public.mitarbeiter/ })).toContainText(/personalnummer.*Confirmed/s);
    await signed(dpo, 'Draft the letter');
  });

  await test.step('an erasure', async () => {
    const source = 'shop.public.subscribers';
    await open(dpo, 'New erasure request', {
      Received: today,
      'Search by name': 'SUBSCRIBERS',
      [`${source} (postgres://shop-db.example.com:5432)`]: true,
    });
    await fillIn(dpo, `Confirm: ${source}`);
    await dpo.getByRole('button', { name: 'Close the case' }).click();
    await dpo.getByLabel('Reason').fill('Done.');
    await dpo.getByRole('dialog').locator('[type=submit]').click();
    await expect(dpo.getByText('One copy is still waiting')).toBeVisible();
    const lifecycleStateChange = { lifecycleStateChange: 'OVERWRITE' };
    const run = {
      producer: 'https://example.com/emitter',
      run: { runId: crypto.randomUUID() },
      job: { namespace: 'airflow-prod', name: 'newsletter_audience.upload_list' },
      inputs: [{ namespace: 'postgres://shop-db.example.com:5432', name: source }],
      outputs: [
        {
          namespace: 'sftp://upload.mailer.example.com',
          name: '/lists/audience.csv',
          facets: { lifecycleStateChange },
        },
      ],
    };
    for (const eventType of ['START', 'COMPLETE'])
      await demo.emitter.api('POST /lineage', { ...run, eventType, eventTime: new Date().toISOString() });
    await dpo.reload();
    await expect(dpo.getByRole('row', { name: /audience.csv/ })).toContainText(/Cleared by a run/);
    await fillIn(dpo, 'Confirm: Example Mailer Inc.');
    await fillIn(dpo, 'Close the case', { Reason: 'Done.' });
    await expect(dpo.getByText('This is what was known')).toBeVisible();
    await signed(dpo, 'Export');
  });

  await test.step('the deletion concept', async () => {
    await follow(dpo, 'Register');
    await follow(dpo, 'Deletion concept');
    await fillIn(dpo, 'Add a deletion class', {
      Name: 'Tickets',
      Responsible: 'Support',
      Period: '2 years',
      'Counted from': 'Closing',
    });
    await fillIn(dpo, 'Confirm: Tickets', { 'What was deleted': 'All of 2023.' });
    await expect(dpo.getByRole('row', { name: /^Tickets/ })).toContainText('All of 2023.');
    await signed(dpo, 'Export');
  });
});

test('datasets are chosen across searches, and a long list of them has pages', async ({ demo }) => {
  const namespace = 's3://many';
  const outputs = Array.from({ length: 230 }, (_, at) => ({ namespace, name: `Größe_${at}_${'x'.repeat(120)}` }));
  const job = { namespace: 'many', name: 'fill' };
  await demo.emitter.api('POST /lineage', { eventTime: new Date().toISOString(), producer: 'test', job, outputs });
  const dpo = await demo.signIn('dpo', { viewport: { width: 390, height: 800 } });
  await dpo.goto('/cases');
  await dpo.getByRole('button', { name: 'New breach' }).click();
  const dialog = dpo.getByRole('dialog');
  const search = dialog.getByLabel('Search by name');
  await dialog.getByLabel('Known since').fill('2026-06-01T10:00');
  await search.fill('GRÖßE_17_');
  await dialog.getByRole('checkbox', { name: /^Größe_17_/ }).check();
  await search.fill('größe_2');
  await expect(dialog.getByRole('status')).toContainText('1 selected · The first 20 of 41');
  const before = dialog.getByRole('group', { name: 'Chosen before' }).getByRole('checkbox');
  await before.uncheck();
  await before.check();
  expect(await dialog.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  await dialog.screenshot({ path: test.info().outputPath('search.png') });
  await search.press('Escape');
  await expect(search).toHaveValue('');
  await dialog.locator('[type=submit]').click();
  const table = dpo.getByRole('region', { name: 'Datasets' });
  await expect(table.getByText(/^Größe_/)).toHaveText([/^Größe_17_/]);

  await fillIn(dpo, 'Change: Details', { [namespace]: true });
  await expect(table).toContainText('200 of 230');
  await table.getByRole('link', { name: /^Next/ }).click();
  await expect(table.getByText(/^Größe_/)).toHaveCount(30);
});
