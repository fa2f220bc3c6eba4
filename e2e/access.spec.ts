import { expect } from '@playwright/test';
import { serve } from '@/cli/testing/server';
import { everyPage, fillIn, follow, test } from './demo';

const READERS = 'auditor council dpo';
const PAGES = [
  [/^\/(sign-in|setup|questionnaire|link-ended)$/, null],
  [/^\/(settings|settings\/erasure|register\/(import|reviews)|register\/[\w-]+\/review)$/, 'dpo'],
  [/^\/settings\//, ''],
  [/^\/sources/, 'dpo engineer'],
  [/^\/(inbox|exports\/trail)/, READERS],
  [/^\/(exports|findings\/)/, `${READERS} management`],
  [/^\/(lineage|datasets|jobs|runs|events)/, `${READERS} engineer`],
  [/^\/(register|answers|catalogues)/, `${READERS} owner management`],
  [/^\/(cases|findings|search|account|rebuilding|$)/, `${READERS} engineer owner management`],
];

test('every page opens for the roles that may, and for nobody else', async ({ demo, request }) => {
  const admin = await demo.signIn('admin');
  const guarded = (await everyPage(admin))
    .map((path) => [path, PAGES.find(([pattern]) => pattern.test(path))[1]])
    .filter(([, roles]) => roles !== null);
  for (const [path] of guarded) {
    const { pathname, searchParams } = new URL((await request.get(demo.url + path)).url());
    expect([pathname, searchParams.get('next') ?? '/']).toEqual(['/sign-in', path]);
  }
  for (const role of ['auditor', 'engineer', 'owner', 'council', 'management', 'dpo', 'admin']) {
    const page = await demo.signIn(role);
    for (const [path, roles] of guarded) {
      const status = (await page.request.get(path)).status();
      const isOthersCase = path.startsWith('/cases/') && !/dpo|admin/.test(role);
      const expected = isOthersCase ? 404 : `${roles} admin`.includes(role) ? 200 : 403;
      expect(`${role} ${path} ${status}`).toBe(`${role} ${path} ${expected}`);
    }
  }
  expect(
    (
      await admin.request.post('/api/v1/activities', {
        data: { name: 'x' },
        headers: { origin: 'https://example.com' },
      })
    ).status(),
  ).toBe(403);
});

test('the link that serve prints makes the first admin, who invites the DPO', async ({ page }) => {
  const server = await serve();
  try {
    await page.goto(/\S+setup\S+/.exec(server.output())[0]);
    await page.getByLabel('Name').fill('First Admin');
    await page.getByLabel('Email').fill('admin@example.com');
    await page.getByLabel('Password').fill('correct horse battery');
    await page.getByRole('button', { name: 'Set the password' }).click();
    await follow(page, 'Enter the controller’s details');
    await fillIn(page, 'Enter the controller’s details', {
      Name: '<img src=x onerror=alert(1)>',
      Address: 'Beispielweg 1',
    });
    await expect(page.getByRole('term').first()).toHaveText('<img src=x onerror=alert(1)>');

    await follow(page, 'People');
    await page.getByRole('button', { name: 'Invite a person' }).click();
    await page.getByLabel('Name', { exact: true }).fill('Second');
    await page.getByLabel('Email').fill('dpo@example.com');
    await page.getByRole('checkbox', { name: /^DPO/ }).check();
    await page.getByRole('button', { name: 'Save' }).click();
    await page.goto(await page.locator('pre').innerText());
    await expect(page.getByRole('heading')).toHaveText('Welcome, Second');
  } finally {
    await server.close();
  }
});
