import { expect } from '@playwright/test';
import { COMPLETE_RECORD } from '@/lib/testing/register';
import { fillIn, follow, test } from './demo';

test('a merge is previewed, keeps both records in force, and can be undone', async ({ demo }) => {
  const page = await demo.signIn('dpo');
  const post = async (path, data = {}) => (await page.request.post(`/api/v1${path}`, { data })).json();
  const approved = async (name, reference, detail) => {
    const transfers = [{ country: 'US', mechanism: 'standard-clauses', detail }];
    const { id } = await post('/activities', { ...COMPLETE_RECORD, name, reference, transfers });
    return post(`/activities/${id}/approve`);
  };
  const own = await approved('Buying', 'V-1', 'Hosting');
  await approved('Tenders', 'V-2', 'Support desk');
  await page.goto(`/register/${own.id}`);

  const dialog = page.getByRole('dialog');
  const submit = dialog.getByRole('button', { name: 'Merge', exact: true });
  const merge = async () => {
    await page.getByRole('button', { name: 'Merge another into this one' }).click();
    await expect(submit).toBeDisabled();
    await dialog.getByLabel('Activity').selectOption({ label: 'Tenders' });
    await expect(dialog.getByRole('insertion')).toContainText('Support desk');
    await expect(dialog.getByRole('radio', { checked: true })).toHaveCount(0);
    await submit.click();
    await dialog.getByLabel('Buying', { exact: true }).check();
    await dialog.getByLabel('V-2').check();
    await submit.click();
    await expect(dialog).toBeHidden();
  };
  await merge();
  await expect(page.locator('#transfers')).toContainText(/Hosting.*Support desk/s);
  await expect(page.locator('#reference')).toContainText('V-2');
  await expect(page.locator('#notes')).toContainText('Number: V-1');

  await follow(page, 'Its version 1 stays in force until this draft is approved');
  await expect(page.getByRole('heading', { name: 'Tenders' })).toBeVisible();
  await expect(page.getByText(/Version 1, approved by/)).toBeVisible();
  await expect(page.getByRole('button', { name: /^Change/ })).toHaveCount(0);
  await follow(page, 'Go to the merged draft');
  await fillIn(page, 'Undo the merge');
  await expect(page.getByText(/Version 1, approved by/)).toBeVisible();
  await expect(page.locator('#transfers')).not.toContainText('Support desk');

  await merge();
  await fillIn(page, 'Approve');
  await follow(page, 'Register');
  await expect(page.getByRole('row', { name: /Tenders/ })).toContainText('Retired');
});
