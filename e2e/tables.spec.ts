import { expect } from '@playwright/test';
import { follow, test } from './demo';

const firstColumn = (page) => page.locator('tbody td:first-child').allInnerTexts();

async function sortBy(page, name, direction) {
  const header = page.getByRole('columnheader', { name, exact: true });
  await header.getByRole('button').press('Enter');
  await expect(header).toHaveAttribute('aria-sort', direction);
  return firstColumn(page);
}

test('a list that is held whole sorts in the browser, and the register on the server', async ({ demo }) => {
  const page = await demo.signIn('admin');
  await page.goto('/settings/people', { waitUntil: 'networkidle' });
  await expect(page).toHaveTitle('People · Settings · Nachweis');
  const people = await sortBy(page, 'Name', 'ascending');
  expect(people).toEqual(people.toSorted(new Intl.Collator('en').compare));
  expect(await sortBy(page, 'Name', 'descending')).toEqual(people.toReversed());

  await follow(page, 'Register');
  await expect(page).toHaveTitle('Activities · Register · Nachweis');
  const activities = await firstColumn(page);
  expect(await sortBy(page, 'Activity', 'descending')).toEqual(activities.toReversed());
  await expect(page).toHaveURL(/sort=-name/);
});
