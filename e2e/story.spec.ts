import { expect } from '@playwright/test';
import { textOf } from '@/lib/testing/pdf';
import { download, fillIn, follow, test } from './demo';

test('the demo’s tour leads from a record that has become false to a verified PDF of the corrected one', async ({
  story,
}) => {
  const page = await story.signIn('dpo');
  const count = async (path) => (await (await page.request.get(`/api/v1${path}`)).json()).total;
  expect([
    await count('/activities'),
    (await count('/jobs')) > 200,
    await count('/findings?rule=record-drift&status=pending'),
  ]).toEqual([30, true, 1]);
  await expect(page.getByRole('heading', { name: 'Newsletter', exact: true })).toBeVisible();
  await expect(page.getByText(/Version 1, approved by/)).toBeVisible();
  await follow(page, 'Next step');
  await expect(page.getByRole('article')).toContainText(/systems do more.*Example Ads LLC/s);
  await follow(page, 'Next step');
  await expect(page.locator('.react-flow__node', { hasText: 'CUSTOMER_SCORES' })).toBeVisible();
  await follow(page, 'Next step');
  await page.getByRole('button', { name: 'Take all into the next draft' }).click();
  await expect(page.locator('#transfers')).toContainText('Example Ads LLC');
  await page.getByRole('button', { name: 'Approve', exact: true }).click();
  await expect(page.getByRole('dialog')).toContainText(/screening.*earlier version.*finding stays open/s);
  await page.getByRole('dialog').locator('[type=submit]').click();
  await expect(page.getByText(/Version 2, approved by/)).toBeVisible();
  await follow(page, 'Next step');
  await fillIn(page, 'Export');
  const buffer = await download(page, page.getByRole('link', { name: /^Download/ }));
  expect(textOf(buffer)).toMatch(/Version 2.*Sending news and offers by email.*Example Ads LLC/s);
  await follow(page, 'Next step');
  await page.getByRole('heading', { name: 'Exports' }).waitFor();
  await page.waitForURL('**/verify');
  await page.locator('[type=file]').setInputFiles({ name: 'record.pdf', mimeType: 'application/pdf', buffer });
  await expect(page.getByRole('status')).toContainText('No fault was found');
  expect(await count('/findings?rule=record-drift&status=pending')).toBe(0);

  await page.getByRole('button', { name: 'End the tour' }).click();
  await page.goto('/');
  await expect(page.getByRole('heading', { name: 'Overview' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Tour' })).toHaveCount(0);
});

test('each role’s first page holds its own work, and a page shows at once that it is loading', async ({ demo }) => {
  const tasks = async (role) => (await demo.signIn(role)).getByRole('main');
  await expect(await tasks('management')).toContainText(/^(?!.*Jobs that belong).*Waiting for approval/s);
  await expect(await tasks('auditor')).toContainText(/^(?!.*What needs attention).*Verify a file/s);
  const engineer = await tasks('engineer');
  await expect(engineer).toContainText(/^(?!.*Waiting for approval).*Open findings about controls/s);

  const page = engineer.page();
  const held = new Promise((resolve) => page.route(/\/sources\?_rsc/, resolve, { times: 1 }));
  await page.waitForLoadState('networkidle');
  await follow(page, 'Sources');
  await expect(page.locator('html')).toHaveAttribute('data-loading');
  await (await held).continue();
  await expect(page.locator('html')).not.toHaveAttribute('data-loading');
});
