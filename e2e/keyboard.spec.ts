import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { judge } from '../lib/testing/pdf';
import { test } from './demo';

test('at tablet width and by keyboard alone: sign in, declare, sort a job, decide a finding, export', async ({
  demo,
  browser,
}) => {
  const page = await browser.newPage({ baseURL: demo.url, viewport: { width: 820, height: 1100 } });
  const { keyboard } = page;
  const dialog = page.getByRole('dialog');
  const tabTo = async (target) => {
    await target.first().waitFor();
    const focused = () => target.first().evaluate((element) => element === document.activeElement);
    for (let presses = 0; !(await focused()); presses++) {
      expect(presses, `${target} cannot be reached`).toBeLessThan(150);
      await keyboard.press('Tab');
    }
    await expect(target.first()).toBeInViewport();
    await expect(target.first()).not.toHaveCSS('outline-style', 'none');
  };
  const use = async (role, name, within = page) => {
    await tabTo(within.getByRole(role, { name, exact: true }));
    await keyboard.press('Enter');
  };
  const open = async (name) => {
    await use('link', name, page.getByRole('banner'));
    await expect(page.getByRole('heading', { level: 1, name })).toBeVisible();
  };
  const answer = async (button, values = {}) => {
    await use('button', button);
    for (const [label, text] of Object.entries(values)) {
      await tabTo(dialog.getByLabel(label, { exact: true }));
      await keyboard.type(text);
    }
    await tabTo(dialog.locator('[type=submit]'));
    await keyboard.press('Enter');
    await expect(dialog).toBeHidden();
  };

  await page.goto('/sign-in', { waitUntil: 'networkidle' });
  const { email, password } = demo.credentials('dpo');
  for (const [label, text] of [
    ['Email', email],
    ['Password', password],
  ]) {
    await tabTo(page.getByLabel(label));
    await keyboard.type(text);
  }
  await keyboard.press('Enter');
  await expect(page.getByRole('navigation')).toBeVisible();

  await open('Register');
  await answer('Declare an activity', { Name: 'Visitor book' });
  await answer('Change: Purposes of the processing', { Purpose: 'Site security', 'Legal basis': 'Legit' });
  await expect(page.locator('#purposes')).toContainText(/Site security.*Legitimate interest/s);

  await open('Inbox');
  const waiting = async () => (await (await page.request.get('/api/v1/overview')).json()).unassignedJobs;
  const before = await waiting();
  await answer(/^Assign(:|$)/, { Activity: 'Payroll' });
  expect(await waiting()).toBeLessThan(before);

  await open('Findings');
  await use('link', /A run of score-in-place failed/);
  await expect(page.getByRole('article')).toContainText('model artefact v14');
  await answer('Resolve', { Reason: 'Pinned now' });
  await expect(page.getByRole('article')).toContainText('Pinned now');

  await open('Exports');
  await answer('Export');
  const [file] = await Promise.all([page.waitForEvent('download'), use('link', /^Download/)]);
  expect(judge(readFileSync(await file.path()), 'pdfsig')).toContain('Signature is Valid');
});
