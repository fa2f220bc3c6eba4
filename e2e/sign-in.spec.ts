import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { TOTP } from 'otpauth';
import { launch } from '@/cli/testing/server';
import { event } from '../lib/testing/events';
import { testProvider } from '../lib/testing/provider';
import { fillIn, test } from './demo';

async function listen() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(server, { url: `http://localhost:${server.address().port}` });
}

test('behind a proxy, people sign in at the company’s provider and return to their link', async ({ browser }) => {
  const issuer = await listen();
  const proxy = await listen();
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
  const provider = testProvider(issuer.url, proxy.url);
  issuer.on('request', provider.listener);
  const server = await launch('serve', folder, { ...provider.settings, NACHWEIS_OIDC_ROLES: 'privacy=dpo; it=admin' });
  proxy.on('request', (from, to) => {
    const headers = { ...from.headers, host: new URL(server.url).host, 'x-forwarded-host': from.headers.host };
    const passed = request(server.url + from.url, { method: from.method, headers }, (answer) =>
      answer.pipe(to.writeHead(answer.statusCode, answer.headers)),
    );
    from.pipe(passed.on('error', () => to.destroy()));
  });
  const enter = async (link) => {
    const page = await browser.newPage();
    await page.goto(link);
    await page.getByRole('button', { name: 'Sign in with your company account' }).click();
    return page;
  };
  try {
    const link = `${proxy.url}/settings/people?q=a%26b#content`;
    provider.expect('keycloak', 'Kai', { email: 'kai@example.com', groups: ['sales'] });
    const page = await enter(link);
    await expect(page.getByText('none of the groups')).toBeVisible();
    provider.expect('keycloak', 'Kai', { email: 'kai@example.com', groups: ['privacy', 'it'] });
    // The provider would otherwise answer from its own session.
    await page.context().clearCookies();
    await page.getByRole('button', { name: 'Sign in with your company account' }).click();
    await expect(page).toHaveURL(link);
    await expect(page.getByRole('banner')).toContainText(/Kai\s*DPO/);
    await fillIn(page, 'Change: Kai', { Name: 'Kai Berg' });
    await expect(page.getByRole('row', { name: /Kai Berg.*From groups/ })).toBeVisible();

    const invitation = await page.evaluate(async () => {
      const body = JSON.stringify({ name: 'Erika', email: 'erika@example.com', roles: ['council'] });
      return (await (await fetch('/api/v1/users', { method: 'POST', body })).json()).link;
    });
    provider.expect('entra', 'Erika');
    await expect((await enter(proxy.url + invitation)).getByRole('banner')).toContainText(/Erika\s*Council/);
  } finally {
    for (const context of browser.contexts()) await context.close();
    await server.stop();
    for (const one of [issuer, proxy]) one.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  }
});

test('a second factor is set up and asked for, and a copied cookie dies at sign-out', async ({
  demo,
  request: outsider,
}) => {
  const page = await demo.signIn('dpo');
  await page.goto('/account');
  const totp = new TOTP({ secret: await page.locator('pre').innerText() });
  const { email, password } = demo.credentials('dpo');
  await fillIn(page, 'Turn on', { 'Code from your authenticator app': totp.generate(), Password: password });
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ');
  const status = async () => (await outsider.get(`${demo.url}/api/v1/activities`, { headers: { cookie } })).status();
  expect(await status()).toBe(200);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.waitForURL('/sign-in');
  expect(await status()).toBe(401);

  const link = '/findings?q=a%26b+c#content';
  await page.goto(link, { waitUntil: 'networkidle' });
  await page.getByLabel('Email').fill(email);
  const submit = async (code) => {
    await page.getByLabel('Password').fill(password);
    await page.getByLabel(/^Code/).fill(code);
    await page.locator('[type=submit]').click();
  };
  await submit('');
  await expect(page.getByText(/is wrong/)).toBeVisible();
  await submit(totp.generate({ timestamp: Date.now() + 30_000 }));
  await expect(page).toHaveURL(link);
});

test('where a second factor is required, nothing else opens without one; sign-ins are logged', async ({ page }) => {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
  // Chromium takes loopback for a secure origin, so it keeps the cookies meant for HTTPS.
  const server = await launch('serve', folder, {
    NACHWEIS_REQUIRE_SECOND_FACTOR: 'true',
    NACHWEIS_PUBLIC_URL: 'https://nachweis.example.com',
  });
  const status = () => page.evaluate(async () => (await fetch('/api/v1/users')).status);
  try {
    await page.goto(/\S+setup\S+/.exec(server.output())[0]);
    await page.getByLabel('Name').fill('First Admin');
    await page.getByLabel('Email').fill('admin@example.com');
    for (const password of ['password1234', 'correct horse battery']) {
      await page.getByLabel('Password').fill(password);
      await page.getByRole('button', { name: 'Set the password' }).click();
      await expect(page.getByText(/too easy to guess|requires a second factor/)).toBeVisible();
    }
    await expect(page).toHaveURL(`${server.url}/account`);
    await page.goto(`${server.url}/settings/keys?q=1`);
    await expect(page).toHaveURL(/account\?next=/);
    expect(await status()).toBe(403);
    expect((await page.context().cookies()).find(({ name }) => name.includes('session'))).toMatchObject({
      name: '__Host-authjs.session-token',
      httpOnly: true,
      secure: true,
      sameSite: 'Lax',
    });
    const totp = new TOTP({ secret: await page.locator('pre').innerText() });
    await fillIn(page, 'Turn on', {
      'Code from your authenticator app': totp.generate(),
      Password: 'correct horse battery',
    });
    await expect(page).toHaveURL(`${server.url}/settings/keys?q=1`);
    expect(await status()).toBe(200);
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  }
  expect(
    server
      .output()
      .match(/^\{.*/gm)
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { event: 'started' },
    { event: 'signed-in', method: 'password', who: expect.stringMatching(/^user-/) },
    { event: 'denied', what: 'GET /users' },
    { event: 'stopping' },
  ]);
});

test('markup in every text of an event stays text on every page', async ({ demo }) => {
  const text = '"\'></script><i id=hostile>{{7*7}}</i>';
  const named = { namespace: `s3://${text}`, name: text };
  const facets = {
    schema: { fields: [{ name: text, type: text, description: text }] },
    tags: { tags: ['data_category', 'subject_type', 'retention', text].map((key) => ({ key, value: text })) },
    columnLineage: { fields: { [text]: { inputFields: [{ ...named, field: text }] } } },
    dataQualityAssertions: { assertions: [{ assertion: text, column: text, success: false, actual: text }] },
    [text]: { [text]: text },
  };
  const sent = event('FAIL', {
    at: new Date().toISOString(),
    job: text,
    namespace: text,
    purpose: text,
    basis: text,
    commit: text,
    error: text,
    repository: 'javascript:alert(1)',
    parent: [`${text}2`, 2],
    jobFacets: { sql: { query: text } },
    inputs: [{ ...named, facets }],
    outputs: [{ ...named, name: `${text}2`, facets }],
  });
  const { id, activityId } = await demo.emitter.api('POST /lineage', sent);
  const page = await demo.signIn('admin');
  const first = async (list) => (await (await page.request.get(`/api/v1/${list}`)).json()).items[0].id;
  const job = await first('jobs?q=hostile');
  const dataset = await first('datasets?q=hostile');
  for (const path of [
    `/events/${id}`,
    `/register/${activityId}`,
    `/jobs/${job}`,
    `/runs/${await first(`runs?runId=${sent.run.runId}`)}`,
    `/datasets/${dataset}`,
    `/datasets/${dataset}/column`,
    `/lineage?dataset=${dataset}`,
    '/register',
    '/register/map',
    '/findings',
    '/sources',
    `/search?q=${encodeURIComponent(text)}`,
  ]) {
    await page.goto(path);
    await expect(page.locator('main'), path).toContainText('<i id=hostile>');
    await expect(page.locator('#hostile, [href^="javascript:" i]'), path).toHaveCount(0);
  }
});

test('markup that gets into a page runs no script', async ({ demo }) => {
  const page = await demo.signIn('auditor');
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', ({ sample, violatedDirective }) => {
          if (violatedDirective === 'script-src-attr') resolve(sample !== undefined);
        });
        window.ran = () => resolve(false);
        document.body.insertAdjacentHTML('beforeend', '<img src="data:," onerror="ran()">');
      }),
  );
  expect(blocked).toBe(true);
});
