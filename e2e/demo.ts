import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { client, launch } from '@/cli/testing/server';

/** A script error on any page, or a fault in the server's log, fails the test. */
async function visiting(browser, server, { password, key }, use) {
  const errors = [];
  const credentials = (role) => ({ email: `${role}@example.com`, password });
  const signIn = async (role, options = {}) => {
    const page = await (await browser.newContext({ baseURL: server.url, ...options })).newPage();
    page.on('pageerror', (error) => errors.push(`${page.url()}: ${error.message}`));
    await page.goto('/sign-in');
    await page.locator('[type=email]').fill(credentials(role).email);
    await page.locator('[type=password]').fill(password);
    await page.locator('[type=submit]').click();
    await expect(page.getByRole('banner')).toBeVisible();
    return page;
  };
  await use({ url: server.url, signIn, credentials, emitter: client(server.url, key) });
  for (const context of browser.contexts()) await context.close();
  await server.stop();
  expect([errors, server.output().match(/.*"level":"error".*/g)]).toEqual([[], null]);
}

/** Both run on the production build. `demo` is the small fixture, and `story` what `nachweis demo` shows. */
export const test = base.extend({
  demo: async ({ browser }, use) => {
    const fixture = JSON.parse(process.env.TEST_FIXTURE);
    const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
    cpSync(fixture.folder, folder, { recursive: true });
    await visiting(browser, await launch('serve', folder), fixture, use);
    rmSync(folder, { recursive: true });
  },
  story: async ({ browser, locale }, use) => {
    const server = await launch('demo', '', { LC_ALL: locale.replace('-', '_') });
    const [, password, key] = /Password +(\S+).*(nw_\S+)/s.exec(server.output());
    await visiting(browser, server, { password, key }, use);
  },
});

/** The path of every page there is, with an id that the admin's page can see. */
export async function everyPage({ request }) {
  const paths = [];
  for (const file of readdirSync('app', { recursive: true }).filter((name) => name.endsWith('page.tsx'))) {
    const path = `/${file.replace(/\(\w+\)\/|\/?page\.tsx/g, '')}`;
    const list =
      path.includes('[id]') &&
      (await (await request.get(`/api/v1${path.split('/[id]')[0].replace('register', 'activities')}`)).json());
    paths.push(list ? path.replace('[id]', list.items[0].id) : path);
  }
  return paths;
}

export const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

/** Opens a dialog, fills it by label, and submits it. */
export async function fillIn(page, button, values = {}) {
  await page.getByRole('button', { name: button, exact: true }).first().click();
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(values)) {
    const control = dialog.getByLabel(label, { exact: true }).first();
    if (value === true) await control.check();
    else if (await control.evaluate(({ tagName }) => tagName === 'SELECT'))
      await control.selectOption({ label: value });
    else await control.fill(value);
  }
  await dialog.locator('[type=submit]').click();
  await expect(dialog).toBeHidden();
}

export async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent('download'), link.click()]);
  return readFileSync(await file.path());
}

export async function makeExport(page, values) {
  await page.goto('/exports');
  const links = page.getByRole('link', { name: /^Download/ });
  const before = await links.count();
  await fillIn(page, 'Export', values);
  await expect(links).toHaveCount(before + 1);
  return download(page, links.first());
}
