import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { serve } from '@/cli/testing/server';
import { testProvider } from '@/lib/testing/provider';

const PUBLIC_URL = 'http://localhost:1';
const LINK = '/findings?status=open&q=a%26b+c#top';
const issuer = createServer();
let provider;
let server;

beforeAll(async () => {
  await once(issuer.listen(0, '127.0.0.1'), 'listening');
  provider = testProvider(`http://127.0.0.1:${issuer.address().port}`, PUBLIC_URL);
  issuer.on('request', provider.listener);
  server = await serve(() => provider.settings);
});

afterAll(async () => {
  issuer.close().closeAllConnections();
  await server.close();
});

/** Keeps cookies, and reaches the server under its public address, as through a proxy. */
function browser() {
  const cookies = new Map();
  const open = async (address, form) => {
    const url = new URL(address, PUBLIC_URL).href.replace(PUBLIC_URL, server.url);
    if (new URL(url).hostname !== '127.0.0.1') throw new Error(`Sent away, to ${url}`);
    const answer = await fetch(url, {
      redirect: 'manual',
      headers: { cookie: [...cookies.values()].join('; ') },
      ...(form && { method: 'POST', body: new URLSearchParams(form) }),
    });
    for (const line of answer.headers.getSetCookie()) cookies.set(line.split('=')[0], line.split(';')[0]);
    return answer;
  };
  const post = async (path, form) => open(path, { ...(await (await open('/api/auth/csrf')).json()), ...form });
  return { open, post, cookies };
}

function locationOf({ headers, url, status }) {
  if (!headers.has('location')) throw new Error(`${url} answered ${status}: ${server.output()}`);
  return headers.get('location').replace(PUBLIC_URL, '');
}

/** Where the person lands after the round trip to the provider. */
async function enter(form = {}, beforeReturn = () => {}) {
  const one = browser();
  let answer = await one.post('/api/auth/signin/oidc', form);
  while (!locationOf(answer).startsWith('/api/auth/callback'))
    answer = await one.open(new URL(locationOf(answer), answer.url));
  beforeReturn(one);
  const landed = locationOf(await one.open(locationOf(answer)));
  return { ...one, landed, signedIn: (await one.open('/api/v1/account/sessions')).ok };
}

const person = async (name) => (await server.api('GET /users')).items.find((one) => one.name === name);
const logged = (pattern) => vi.waitFor(() => expect(server.output()).toMatch(pattern), 30_000);

it('lets in Entra’s people without an email claim, and keeps their roles above 200 groups', async () => {
  provider.expect('entra', 'erika', { groups: ['privacy'] });
  expect(await enter()).toMatchObject({ landed: '/', signedIn: true });
  expect(await person('erika')).toMatchObject({ email: 'erika@corp.example.com', roles: ['dpo'] });

  provider.expect('entra', 'erika', { groups: ['privacy', ...Array(200).keys()] });
  expect(await enter()).toMatchObject({ landed: '/sign-in?error=tooManyGroups', signedIn: false });
  const { id, roles } = await person('erika');
  expect(roles).toEqual(['dpo']);
  await logged(`"cause":"auth.tooManyGroups","who":"${id}"`);

  await server.api(`PATCH /users/${id}`, { rolesFromGroups: false });
  expect(await enter()).toMatchObject({ signedIn: true });
});

it('reads Keycloak’s group paths, and tells a subgroup from its namesake', async () => {
  provider.expect('keycloak', 'kai', { email: 'kai@example.com', groups: ['privacy'] });
  expect(await enter({ next: LINK })).toMatchObject({ landed: LINK, signedIn: true });

  provider.expect('keycloak', 'kai', { email: 'kai@example.com', groups: ['sales/privacy'] });
  const { landed, open } = await enter({ next: LINK });
  expect(landed).toBe(`/sign-in?${new URLSearchParams({ next: LINK, error: 'noRole' })}`);
  expect(await (await open(landed)).text()).toMatch(/>[^<>"]*none of the groups/);
  await logged(/"cause":"auth.noRole".*\/sales\/privacy/);
});

it('gives a Google account nothing until it is invited', async () => {
  provider.expect('google', 'gita', { email: 'gita@example.com', hd: 'example.com' });
  expect(await enter()).toMatchObject({ landed: '/sign-in?error=noGroups', signedIn: false });
  expect(await person('gita')).toBeUndefined();
  await server.api('POST /users', { name: 'gita', email: 'gita@example.com', roles: ['council'] });
  expect(await enter()).toMatchObject({ signedIn: true });
  expect(await person('gita')).toMatchObject({ roles: ['council'], singleSignOn: true, rolesFromGroups: false });
});

it('connects an unverified address only through the invitation’s link, and only once', async () => {
  const { link } = await server.api('POST /users', { name: 'ida', email: 'ida@example.com', roles: ['admin'] });
  const invitation = link.split('=')[1];
  provider.expect('entra', 'mallory', { email: 'ida@example.com', groups: ['privacy'] });
  expect(await enter()).toMatchObject({ landed: '/sign-in?error=useLink', signedIn: false });
  provider.expect('entra', undefined);
  expect(await enter({ invitation })).toMatchObject({ landed: `${link}&error=declined`, signedIn: false });
  provider.expect('entra', 'ida');
  expect(await enter({ invitation })).toMatchObject({ landed: '/', signedIn: true });
  expect(await enter()).toMatchObject({ signedIn: true });
  provider.expect('entra', 'mallory');
  expect(await enter({ invitation })).toMatchObject({ signedIn: false });
});

it('remembers no invitation that another site posts', async () => {
  const { open, post, cookies } = browser();
  await open('/api/auth/signin/oidc', { invitation: 'planted' });
  expect(cookies.get('nachweis.departure')).toBeUndefined();
  await post('/api/auth/signin/oidc', { invitation: 'own' });
  expect(cookies.get('nachweis.departure')).toContain('own');
});

it('says when the provider declined, and when the browser lost its cookies', async () => {
  provider.expect('entra', undefined);
  expect((await enter()).landed).toBe('/sign-in?error=declined');
  await logged(/"cause":"auth.declined".*access_denied: … is not assigned/);
  provider.expect('entra', 'slow', { groups: ['privacy'] });
  expect(await enter({}, ({ cookies }) => cookies.clear())).toMatchObject({
    landed: '/sign-in?error=interrupted',
    signedIn: false,
  });
});

it('logs what the provider said to a wrong client secret', async () => {
  const spoil = ({ url, headers }) => {
    if (url === '/token') headers.authorization = `Basic ${btoa('nachweis:expired')}`;
  };
  issuer.prependListener('request', spoil);
  provider.expect('entra', 'late', { groups: ['privacy'] });
  const { landed } = await enter().finally(() => issuer.removeListener('request', spoil));
  expect(landed).toBe('/sign-in?error=failed');
  await logged(/"level":"error".*invalid_client/);
});

it('remembers the link that was opened, and never leaves the site for it', async () => {
  expect(locationOf(await browser().open('/register/a%20b?tab=x&q=1'))).toBe(
    `/sign-in?next=${encodeURIComponent('/register/a%20b?tab=x&q=1')}`,
  );
  provider.expect('entra', 'rita', { groups: ['privacy'] });
  const { landed, open } = await enter({ next: '//elsewhere.invalid/' });
  expect(landed).toBe('/');
  expect(locationOf(await open('/sign-in?next=/jobs'))).toBe('/jobs');
});

it('logs which part of a local sign-in was wrong, and does not tell the visitor', async () => {
  const answer = await browser().post('/api/auth/callback/credentials', { email: 'no@example.com', password: 'x' });
  expect(locationOf(answer)).toMatch(/code=wrong$/);
  await logged(/"cause":"auth.wrong".*No account has this address/);
});
