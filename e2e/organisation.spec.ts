import { expect } from '@playwright/test';
import { dataset, event } from '@/lib/testing/events';
import { download, fillIn, follow, test } from './demo';

test('the whole organisation keeps the record', async ({ demo, browser }) => {
  const dpo = await demo.signIn('dpo');
  const management = await demo.signIn('management');
  const items = async (path) => (await (await dpo.request.get(`/api/v1${path}`)).json()).items;
  const { id } = (await items('/activities')).find(({ name }) => name === 'newsletter');
  const findings = async (rule) =>
    (await items(`/findings?rule=${rule}&status=open&activityId=${id}`)).flatMap(({ details }) => details).join(' ');
  await dpo.goto('/settings');
  await dpo.getByRole('button', { name: 'Switch on: Approval by management' }).click();

  await test.step('the notice is published', async () => {
    await dpo.goto('/register/notices');
    await follow(dpo, 'Newsletter subscribers');
    await fillIn(dpo, 'Mark as published');
    await expect(dpo.getByText('Up to date')).toBeVisible();
  });

  await test.step('a department head with no account answers on a phone', async () => {
    await dpo.goto(`/register/${id}`);
    await dpo.getByRole('button', { name: 'Ask the department' }).click();
    await dpo.getByRole('button', { name: 'Make the link' }).click();
    const url = await dpo.getByRole('dialog').locator('pre').textContent();
    const phone = await (
      await browser.newContext({ viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true })
    ).newPage();
    await phone.goto(url);
    await expect(phone.getByRole('button', { name: 'Still correct' })).toBeInViewport();
    await expect(phone.getByRole('link')).toHaveCount(0);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await phone.getByLabel('Who else gets or sees the data? Something else').fill('Lohnbüro Beispiel GmbH');
    await phone.getByLabel('Your name').fill('Kim Beispiel');
    await phone.getByRole('button', { name: 'Send the changes' }).tap();
    await expect(phone.getByText('Thank you')).toBeVisible();
    await dpo.goto('/register/reviews');
    await expect(dpo.getByRole('row', { name: /newsletter/ })).toContainText(/Changes.*Kim Beispiel/s);
  });

  await test.step('management approves, and the notice goes out of date', async () => {
    await dpo.goto(`/register/${id}`);
    await expect(dpo.locator('#recipients')).toContainText('Declared by Kim Beispiel');
    await expect(dpo.getByRole('button', { name: 'Approve', exact: true })).toHaveCount(0);
    await fillIn(dpo, 'Give advice', { 'The DPO’s advice': 'No objection.' });
    await management.goto(`/register/${id}`);
    await fillIn(management, 'Approve', { Reason: 'As advised.' });
    await expect(management.getByText('Version 2, approved by Demo management')).toBeVisible();
    await expect(management.getByText('No objection.')).toBeVisible();
    await dpo.goto('/register/notices');
    await expect(dpo.getByRole('row', { name: /Newsletter subscribers/ })).toContainText('Out of date');
    expect(await findings('notice-outdated')).toContain('Who receives it');
  });

  await test.step('a US sub-processor raises a transfer finding', async () => {
    expect(await findings('transfer-unprotected')).toBe('');
    await dpo.goto('/catalogues?kind=recipient');
    await fillIn(dpo, 'Add an entry', { Name: 'Storage Inc.', 'Country or organisation': 'United States' });
    await fillIn(dpo, 'Change: Lohnbüro Beispiel GmbH', { 'Sub-processors': 'Storage Inc.' });
    await dpo.getByRole('button', { name: 'Attach a file: Lohnbüro Beispiel GmbH' }).click();
    await dpo
      .locator('[type=file]')
      .setInputFiles({ name: 'Vertrag ü.html', mimeType: 'text/html', buffer: Buffer.from('<h1>Signed</h1>') });
    await dpo.getByRole('button', { name: 'Save' }).click();
    expect(String(await download(dpo, dpo.getByRole('link', { name: 'Vertrag ü.html' })))).toBe('<h1>Signed</h1>');
    expect(await findings('transfer-unprotected')).toContain('Storage Inc.');
  });

  await test.step('a new source reopens the assessment', async () => {
    await dpo.goto(`/register/${id}/assessment`);
    await fillIn(dpo, 'Change: Necessity', { Necessity: 'No address, no newsletter.' });
    await fillIn(dpo, 'Change: Proportionality', { Proportionality: 'People have asked for it.' });
    await fillIn(dpo, 'Change: Risks and measures, Art. 35(7)(c) and (d)', {
      Risk: 'Unwanted mail',
      Likelihood: 'medium',
      Severity: 'low',
      Measures: 'Double opt-in',
      'Likelihood with the measures': 'low',
      'Severity with the measures': 'low',
    });
    await fillIn(dpo, 'Change: The DPO’s advice', { 'The DPO’s advice': 'Acceptable.' });
    await management.goto(`/register/${id}/assessment`);
    await fillIn(management, 'Conclude', { Reason: 'As advised.' });
    await expect(management.getByText('Concluded', { exact: true })).toBeVisible();
    await demo.emitter.api(
      'POST /lineage',
      event('COMPLETE', { job: 'enrich', purpose: 'newsletter', inputs: [dataset('bought_addresses')] }),
    );
    await management.reload();
    await expect(management.getByText('Reopened', { exact: true })).toBeVisible();
    await expect(management.getByText(/Source: .*bought_addresses/)).toBeVisible();
  });
});
