import { readdirSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { test } from './demo';

test('a form shows each error at its field, in the reader’s language', async ({ demo }) => {
  const page = await demo.signIn('admin', { locale: 'de-DE' });
  await page.goto('/settings/commits', { waitUntil: 'networkidle' });
  await page
    .getByRole('button', { name: /Repository/ })
    .first()
    .click();
  const dialog = page.getByRole('dialog');
  const name = dialog.getByRole('textbox').nth(0);
  const url = dialog.getByRole('textbox').nth(1);
  await name.fill('x'.repeat(201));
  await url.fill('https://me:secret@git.example.com/a');
  await dialog.locator('[type=submit]').click();
  await expect(name).toHaveAccessibleDescription(/höchstens 200 Zeichen/);
  await expect(url).toHaveAccessibleDescription(/Zugangsdaten aus der Adresse/);
  await expect(name).toBeFocused();
  await expect(dialog.getByRole('alert')).toHaveText('Korrigieren Sie die markierten Felder.');
});

test('the browser gets the reader’s language alone', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  const scripts = readdirSync('.next/static', { recursive: true }).filter((name) => name.endsWith('.js'));
  const all = [
    await (await page.request.get('/register')).text(),
    ...scripts.map((name) => readFileSync(`.next/static/${name}`)),
  ].join();
  expect([all.includes('Correct the marked fields'), all.includes('Korrigieren Sie die markierten')]).toEqual([
    true,
    false,
  ]);
});

test('the import’s preview offers the encoding of a CSV that is not UTF-8', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  await page.goto('/register/import', { waitUntil: 'networkidle' });
  const buffer = Buffer.from('Name;Zweck\nP\xb3ace;Abrechnung', 'latin1');
  await page.locator('[type=file]').setInputFiles({ name: 'VVT.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByLabel('Encoding')).toHaveValue('windows-1252');
  await page.getByLabel('Encoding').selectOption('utf-8');
  await expect(page.getByText('The file is not valid UTF-8')).toBeVisible();
  await page.getByLabel('Encoding').selectOption('windows-1250');
  await expect(page.getByText('Płace').first()).toBeVisible();
});
