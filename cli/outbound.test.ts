import { gzipSync } from 'node:zlib';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, it, onTestFinished, vi } from 'vitest';
import { timeStamper } from '@/lib/testing/certificates';
import { APP, MAILBOX, submissionServer, tokenService } from '@/lib/testing/mail';
import { behindProxy, PROXY } from '@/lib/testing/network';
import { serve } from './testing/server';

const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });

async function served(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const server = await serve();
  onTestFinished(server.close);
  const notify = async (channel) => {
    const { id } = await server.api('POST /channels', { name: 'c', ...channel });
    const queued = await server.api(`POST /channels/${id}/test`);
    return until(async () => {
      const { attempts, error } = (await server.api('GET /deliveries')).items.find((one) => one.id === queued.id);
      expect(attempts).toBe(1);
      // Or it would be tried again in the midst of what follows.
      await server.api(`DELETE /channels/${id}`);
      return error;
    });
  };
  return { ...server, notify };
}

const json = (response, value) =>
  response
    .writeHead(200, { 'content-type': 'application/json', 'content-encoding': 'gzip' })
    .end(gzipSync(JSON.stringify(value)));

async function openIdProvider(outside) {
  const { publicKey, privateKey } = await generateKeyPair('RS256');
  const person = { sub: 'a', email: 'a@example.com', groups: ['privacy'] };
  const issuer = await outside(async ({ url }, response, body) => {
    if (url === '/keys') return json(response, { keys: [await exportJWK(publicKey)] });
    if (url === '/me') return json(response, person);
    const routes = {
      authorization_endpoint: 'auth',
      token_endpoint: 'token',
      userinfo_endpoint: 'me',
      jwks_uri: 'keys',
    };
    if (url !== '/token')
      return json(response, {
        issuer,
        ...Object.fromEntries(Object.entries(routes).map(([name, path]) => [name, `${issuer}/${path}`])),
      });
    // `signIn` gives the nonce as the code.
    const claims = { ...person, iss: issuer, aud: 'nachweis', nonce: new URLSearchParams(String(body)).get('code') };
    const token = new SignJWT(claims).setProtectedHeader({ alg: 'RS256' }).setIssuedAt().setExpirationTime('1h');
    json(response, { access_token: 'a', token_type: 'Bearer', id_token: await token.sign(privateKey) });
  });
  return {
    NACHWEIS_PUBLIC_URL: 'http://localhost',
    NACHWEIS_OIDC_ISSUER: issuer,
    NACHWEIS_OIDC_CLIENT_ID: 'nachweis',
    NACHWEIS_OIDC_CLIENT_SECRET: 'secret',
    NACHWEIS_OIDC_ROLES: 'privacy=dpo',
  };
}

/** Does a browser's part, and returns its cookies. */
async function signIn(url) {
  const cookies = [];
  const visit = async (path, request) => {
    const headers = { cookie: cookies.join('; ') };
    const response = await fetch(`${url}/api/auth/${path}`, { ...request, headers, redirect: 'manual' });
    cookies.push(...response.headers.getSetCookie().map((line) => line.split(';')[0]));
    return response;
  };
  const body = new URLSearchParams(await (await visit('csrf')).json());
  const asked = new URL((await visit('signin/oidc', { method: 'POST', body })).headers.get('location')).searchParams;
  await visit(`callback/oidc?${new URLSearchParams({ code: asked.get('nonce'), state: asked.get('state') })}`);
  return cookies.join();
}

it('every call of the server goes through the proxy, unless NO_PROXY names its host', async () => {
  const { company, env, calls, outside } = await behindProxy();
  const exempt = await outside((_, response) => response.end());
  const server = await served({ ...env, ...(await openIdProvider(outside)), NO_PROXY: new URL(exempt).host });
  const secure = await outside((_, response) => json(response, { namespaces: [], events: [] }));
  const stamp = timeStamper(company);
  const plain = await outside((_, response, query) => response.end(stamp(query)), false);

  expect(await signIn(server.url)).toContain('session-token');
  expect(await server.notify({ type: 'webhook', url: `${secure}/hook` })).toBeNull();
  expect(await server.notify({ type: 'webhook', url: `${exempt}/exempt` })).toBeNull();
  await server.api('PUT /time-stamp-authority', { url: `${plain}/stamp` });
  await server.exported({ format: 'pdf' });
  await server.api('POST /connectors', { type: 'marquez', name: 'Marquez', url: `${secure}/marquez` });
  await until(() => expect(calls.join()).toContain('/marquez'));

  expect(new Set(calls.map((call) => call.replace(/(?<=.)\/\S*/, '')))).toEqual(
    new Set([
      ...['.well-known', 'token', 'me', 'keys', 'hook', 'stamp', 'marquez'].map((path) => `/${path} proxied`),
      '/exempt direct',
    ]),
  );
  expect(server.output()).not.toContain('sesame');
});

it('mails through Dovecot with a password or a token, and through the proxy only if told to', async () => {
  const { company, env, tls } = await behindProxy();
  const { oauth, valid, callers } = await tokenService(tls);
  const { settings, letters } = await submissionServer(tls, valid);
  const { api, notify, output } = await served(env);
  const mail = async (values) => {
    expect(await api('PUT /mail-server', values)).toMatchObject({ from: MAILBOX });
    return notify({ type: 'email', to: ['dpo@example.com'] });
  };

  expect(await mail({ ...settings(), username: MAILBOX, password: 'wrong' })).toMatch(/Invalid login: 535/);
  expect(await mail({ ...settings(), username: MAILBOX, password: 'hunter2' })).toBeNull();
  expect(await mail({ ...settings('tls'), username: MAILBOX, viaProxy: true })).toBeNull();
  expect(await mail({ ...settings(), oauth, password: 'wrong' })).toMatch(
    /^No token from .*: AADSTS7000215.*provided.$/,
  );
  expect(await mail({ ...settings(), oauth, password: APP.secret })).toBeNull();
  expect(await mail({ ...settings(), oauth, viaProxy: true })).toBeNull();
  expect(callers).toEqual([PROXY]);
  valid.clear();
  expect(await mail({ ...settings(), oauth })).toMatch(/Invalid login: 535/);
  expect(await mail({ ...settings(), oauth })).toBeNull();

  const misnamed = await submissionServer(company.tls('127.0.0.1'), valid);
  expect(await mail({ ...misnamed.settings(), oauth, viaProxy: true })).toMatch(/altnames/);

  expect(letters.map(({ caller }) => caller === PROXY)).toEqual([false, true, false, true, false]);
  expect(letters[0].text).toContain('Subject: Nachweis: this channel works');
  const shown = output() + JSON.stringify([await api('GET /deliveries'), await api('GET /log/acts')]);
  expect(shown).toContain('mail-server.save');
  for (const secret of ['hunter2', APP.secret, 'sesame', 'xxxxxxxx']) expect(shown).not.toContain(secret);
});
