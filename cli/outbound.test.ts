import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { expect, it, onTestFinished, vi } from 'vitest';
import { companyAuthority, timeStamper } from '@/lib/testing/certificates';
import { temporaryFolder } from '@/lib/testing/installation';
import { APP, MAILBOX, submissionServer, tokenService } from '@/lib/testing/mail';
import { ELSEWHERE, listeningElsewhere, PROXY, proxyServer } from '@/lib/testing/network';
import { serve } from './testing/server';

const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 50 });

async function given() {
  const company = companyAuthority();
  const proxy = await proxyServer();
  const env = { HTTPS_PROXY: proxy, HTTP_PROXY: proxy, NODE_EXTRA_CA_CERTS: company.path('root.pem') };
  const tls = company.tls(ELSEWHERE);
  const calls = [];
  const outside = (handle, secure = true) =>
    listeningElsewhere((request, response, body) => {
      calls.push(`${request.url.split('?')[0]} ${request.socket.remoteAddress === PROXY ? 'proxied' : 'direct'}`);
      handle(request, response, body);
    }, secure && tls);
  return { company, env, tls, calls, outside };
}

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
  const { company, env, calls, outside } = await given();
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
  const { env, tls } = await given();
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

  expect(letters.map(({ caller }) => caller === PROXY)).toEqual([false, true, false, true, false]);
  expect(letters[0].text).toContain('Subject: Nachweis: this channel works');
  const shown = output() + JSON.stringify([await api('GET /deliveries'), await api('GET /log/acts')]);
  expect(shown).toContain('mail-server.save');
  for (const secret of ['hunter2', APP.secret, 'sesame', 'xxxxxxxx']) expect(shown).not.toContain(secret);
});

const EMIT = "import { reportRun } from 'nachweis/emit'; await reportRun({ job: 'a/b', checkout: {} }, () => {})";

it.each([
  ['the command line', ['cli/nachweis.js', 'diff', 'a', 'b']],
  ['nachweis/emit', ['--input-type=module', '-e', EMIT]],
])('%s goes through the proxy, and shows no password', async (_, parameters) => {
  const { env, calls, outside } = await given();
  const answer = (_, response) => response.end('{"edges": [], "columnEdges": [], "columns": []}');
  const secure = await outside(answer);
  const run = async (more) => {
    const settings = { ...process.env, ...env, NACHWEIS_URL: secure, NACHWEIS_SPOOL: temporaryFolder(), ...more };
    const { stderr } = await promisify(execFile)(process.execPath, parameters, { env: settings }).catch(
      (ended) => ended,
    );
    expect(stderr).not.toContain('hunter2');
    return [...new Set(calls.splice(0).map((call) => call.split(' ')[1]))].join() + stderr;
  };
  expect(await run({})).toBe('proxied');
  expect(await run({ NACHWEIS_URL: await outside(answer, false) })).toBe('proxied');
  expect(await run({ NO_PROXY: '127.0.0.0/24' })).toBe('direct');
  expect(await run({ NODE_EXTRA_CA_CERTS: '' })).toMatch(/^nachweis: .*issuer/i);
  expect(await run({ HTTPS_PROXY: env.HTTPS_PROXY.replace('open', 'hunter2') })).toMatch(
    /the proxy \S+ answered 40[17]/,
  );
  expect(await run({ HTTPS_PROXY: env.HTTPS_PROXY.replace('open', 'hunter2#') })).toMatch(/HTTPS_PROXY is not a URL/);
  expect(await run({ NACHWEIS_URL: secure.replace('//', '//me:hunter2@') })).toMatch(/must hold no credentials/);
});

/** Ways past the `fetch` that `honourProxies` has set up, and the files that have seen to the proxy themselves. */
const WAYS_AROUND = [
  [
    /^import (?!type ).*\b(request|get|connect|createConnection|Agent|https?|net|tls)\b.* from 'node:(https?|http2|net|tls)'/m,
    ['lib/emit/send.ts'],
  ],
  [/'undici'|\bdispatcher:/, ['lib/base/outbound.ts']],
  [/\bnew Worker\(/, ['lib/base/worker.ts']],
  [/\bcreateTransport\(/, ['lib/notifications/email.ts']],
];

it('no call can forget the proxy', () => {
  const sources = ['app', 'cli', 'db', 'lib']
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|\/testing\//.test(file));
  const having = (pattern, files = sources) => files.filter((file) => pattern.test(readFileSync(file, 'utf8')));
  for (const [pattern, allowed] of WAYS_AROUND) expect(having(pattern)).toEqual(allowed);
  expect(having(/await asWorker\(/)).toEqual(sources.filter((file) => file.endsWith('.worker.ts')));
  // It runs in other people's programs, where nobody has set `fetch` up.
  expect(
    having(
      /\bfetch\(/,
      sources.filter((file) => file.startsWith('lib/emit/')),
    ),
  ).toEqual([]);
});
