import { expect } from '@playwright/test';
import { fillIn, follow, makeExport, test } from './demo';

test('the DPO erases and shares; the auditor verifies and reads the trail', async ({ demo, request }) => {
  const dpo = await demo.signIn('dpo');
  const pack = await makeExport(dpo, { Format: 'Audit pack (ZIP)' });
  await dpo.getByRole('button', { name: 'Share' }).click();
  await dpo.getByLabel('Recipient').fill('Audit firm');
  await dpo.getByRole('button', { name: 'Save' }).click();
  expect((await (await request.get(await dpo.locator('[role=dialog] pre').innerText())).body()).equals(pack)).toBe(
    true,
  );

  await dpo.goto('/settings/erasure');
  await dpo.getByLabel('Text').fill('artefact v14');
  await dpo.getByRole('button', { name: 'Find', exact: true }).click();
  await dpo.getByLabel('Select all').check();
  await fillIn(dpo, 'Erase', { Reason: 'Request 17' });
  await expect(dpo.getByText(/^Erased from 2 events/)).toBeVisible();

  const page = await demo.signIn('auditor');
  await page.goto('/exports/verify', { waitUntil: 'networkidle' });
  const drop = (buffer) =>
    page.locator('[type=file]').setInputFiles({ name: 'pack.zip', mimeType: 'application/zip', buffer });
  await drop(pack);
  await expect(page.getByRole('status')).toContainText(
    /No fault was found.*made it, byte for byte.*not established.*extends/,
  );
  await page.getByRole('textbox').fill('ab'.repeat(32));
  await expect(page.getByRole('status')).toBeEmpty();
  await page.getByRole('button', { name: 'Check pack.zip again' }).click();
  await expect(page.getByRole('status')).toContainText('not the one you trust');
  await page.getByRole('textbox').fill('');
  await drop(Buffer.concat([pack, Buffer.of(0)]));
  await expect(page.getByRole('status')).toContainText('does not pass');

  await follow(page, 'Audit trail');
  await expect(
    page.getByRole('row', { name: /Somebody with the link for Audit firm downloaded the export “ZIP, / }),
  ).toBeVisible();
  await expect(page.getByRole('row', { name: /Demo DPO gave Audit firm a link to the export/ })).toBeVisible();
  await page.getByLabel('Object').selectOption('events');
  await expect(page.locator('tbody tr')).toHaveText([/Demo DPO erased from 2 events.*Request 17/]);
});

test('whoever opens a link that has ended is told so in words', async ({ demo, page }) => {
  await page.goto(`${demo.url}/api/v1/shared/gone`);
  await expect(page.getByRole('heading', { name: 'This link no longer works' })).toBeVisible();
});
