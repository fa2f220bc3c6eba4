import { expect } from '@playwright/test';
import { client } from '@/cli/testing/server';
import { fillIn, follow, test } from './demo';

test('an engineer connects an emitter, sees its first event, and declares a flow', async ({ demo }) => {
  const page = await demo.signIn('engineer');
  await follow(page, 'Sources');
  await page.getByRole('button', { name: 'Connect an emitter' }).click();
  await page.getByLabel('Tool').selectOption('curl');
  await page.getByLabel('Name', { exact: true }).fill('Trial');
  await page.getByRole('button', { name: 'Make a key' }).click();
  const [, key, body] = /Bearer (\S+)'.*-d '(.*)'/s.exec(await page.locator('pre').innerText());
  await client(demo.url, key).api('POST /lineage', body);
  await expect(page.getByRole('status')).toContainText('The first event has arrived');
  await page.getByRole('button', { name: 'Done' }).click();

  await follow(page, 'Declared flows');
  await fillIn(page, 'Declare a flow', {
    Name: 'lead-sync',
    From: 's3://lake/leads',
    To: 'https://crm.example.com/contacts',
  });
  await follow(page, 'contacts');
  await follow(page, 'Graph');
  await expect(page.locator('.react-flow__edge-path')).toHaveCSS('stroke-dasharray', '7px, 5px');
});
