import { mkdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import { event } from '@/lib/testing/events';
import { gitRepository } from '@/lib/testing/git';
import { judge, textOf } from '@/lib/testing/pdf';
import { download, fillIn, follow, test } from './demo';

test('a meeting, from the first finding to signed minutes', async ({ demo }) => {
  const page = await demo.signIn('council');
  const panel = page.getByRole('article');
  const dialog = page.getByRole('dialog');
  await follow(page, 'Findings');
  await page.getByLabel('Kind').selectOption('control');
  await expect(page).toHaveURL(/kind=control/);
  await expect(panel.getByRole('heading').first()).toContainText('unsigned commit');
  await fillIn(page, 'Accept the risk', { Reason: 'Reviewed afterwards', 'Accepted until': '2099-01-31' });
  await expect(panel).toContainText('Risk accepted until 31 Jan 2099');

  await page.keyboard.press('j');
  await expect(panel).toContainText('not_null · EMAIL');
  await page.keyboard.press('c');
  await dialog.getByRole('textbox').fill('Asked the shop team');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(panel).toContainText('Asked the shop team');
  await fillIn(page, 'Assign', { Assignee: 'Demo engineer', 'Due on': '2020-01-01' });
  await expect(panel).toContainText('Overdue');

  await page.getByRole('checkbox', { name: 'A run of shop_to_warehouse.copy_orders failed, and 1 more' }).check();
  await page.getByRole('checkbox', { name: 'A run of score-in-place failed' }).check();
  await page.keyboard.press('r');
  await expect(dialog).toContainText('This applies to 3 findings');
  await dialog.getByRole('textbox').fill('Both have recovered');
  await dialog.getByRole('button', { name: 'Resolve' }).click();
  await expect(page.getByRole('checkbox', { name: /A run of/ })).toHaveCount(0);

  await follow(page, 'Meeting');
  await expect(page.getByRole('region', { name: 'Overdue' })).toContainText('STG_CUSTOMERS');
  await fillIn(page, 'Acknowledge: The record of fraud-detection is incomplete', { Reason: 'The DPO will finish it' });
  await fillIn(page, 'Close the meeting', { Attendees: 'Chair\nWorks council', Notes: 'Next time: retention' });
  const minutes = await download(page, page.getByRole('link', { name: 'Download PDF' }));
  expect(judge(minutes, 'pdfsig')).toMatch(/Total document signed.*Signature is Valid/s);
  for (const words of [
    'Works council',
    'Reviewed afterwards',
    'Both have recovered',
    'The DPO will finish it',
    'Next time: retention',
  ])
    expect(textOf(minutes)).toContain(words);
  await expect(page.getByRole('region', { name: 'New', exact: true })).toHaveCount(0);
});

test('an event that claims a signature is contradicted by the repository', async ({ demo }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const repository = gitRepository(outputDir);
  const page = await demo.signIn('admin');
  await page.goto('/settings/commits');
  await fillIn(page, 'Add a repository', { Name: 'Pipelines', 'URL or path': repository.path });
  await fillIn(page, 'Trust a key', {
    Name: 'Release',
    'Public key (OpenPGP or SSH)': repository.sshKey().publicKey(),
  });
  await demo.emitter.api('POST /lineage', event('COMPLETE', { commit: repository.commit(), signed: true }));
  await expect(async () => {
    await page.goto('/findings?rule=provenance-contradicted');
    await expect(page.getByRole('article')).toContainText(
      /Unsigned \(verified\).*The job reported: Signed \(claimed\)/,
      { timeout: 500 },
    );
  }).toPass();
});

test('10,000 failures of one job are one finding, whose page shows the latest', async ({ demo }) => {
  await demo.emitter.api(
    'POST /lineage/batch',
    Array.from({ length: 10_000 }, (_, run) => event('FAIL', { run, at: run, error: `failure ${run}` })),
  );
  const page = await demo.signIn('council');
  await page.goto('/findings?rule=run-failed');
  await page.getByRole('link', { name: /A run of nightly failed/ }).click();
  await expect(page.getByRole('article')).toContainText(/10,000 times.*failure 9999/);
  await expect(page.locator('article tbody tr')).toHaveCount(10);
});
