import { expect } from '@playwright/test';
import { judge, textOf } from '@/lib/testing/pdf';
import { fillIn, follow, makeExport, test } from './demo';

test('events in, records and findings on screen, a signed PDF out', async ({ demo }) => {
  const dpo = await demo.signIn('dpo');
  await follow(dpo, 'Register');
  await dpo.getByLabel('Search the register').fill('fraud');
  await expect(dpo.locator('tbody tr')).toHaveText([/fraud-detection.*Legitimate interest, Art\. 6\(1\)\(f\)/]);
  await follow(dpo, 'fraud-detection');
  await dpo.locator('#purposes').getByRole('link').first().click();
  await expect(dpo.getByRole('heading', { name: /^Event/ })).toBeVisible();

  await follow(dpo, 'Register');
  await fillIn(dpo, 'Declare an activity', { Name: 'Visitor book on paper' });
  await fillIn(dpo, 'Change: Purposes of the processing', {
    Purpose: 'Site security',
    'Legal basis': 'Legitimate interest, Art. 6(1)(f)',
  });
  await expect(dpo.locator('#purposes')).toContainText('Declared by Demo DPO');
  await expect(dpo.getByRole('region', { name: 'Still missing' })).toContainText('Recipients');

  const council = await demo.signIn('council');
  await follow(council, 'Findings');
  await expect(council.locator('a[href*="/findings"]', { hasText: /Critical|High/ }).first()).toContainText(
    'hr_payroll_export.send_changes',
  );
  await expect(council.getByRole('link', { name: /ran from the unsigned commit 9f3a77c2/ }).first()).toBeVisible();
  await council.getByRole('link', { name: /A run of score-in-place failed/ }).click();
  await expect(council.getByRole('article')).toContainText('A run of score-in-place failed');
  await expect(council.getByRole('article')).not.toContainText('model artefact v14 not found');
  await fillIn(council, 'Resolve', { Reason: 'The artefact is pinned now' });
  await expect(council.getByRole('article')).toContainText('The artefact is pinned now');

  const pdf = await makeExport(await demo.signIn('auditor'), { Language: 'English' });
  expect(judge(pdf, 'pdfsig')).toMatch(/Total document signed.*Signature is Valid/s);
  for (const words of ['fraud-detection', 'Visitor book on paper', 'The artefact is pinned now'])
    expect(textOf(pdf)).toContain(words);
});
