import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { behindProxy, listeningElsewhere } from '@/lib/testing/network';

const EMIT = "import { reportRun } from 'nachweis/emit'; await reportRun({ job: 'a/b', checkout: {} }, () => {})";

it.each([
  ['the command line', ['cli/nachweis.js', 'diff', 'a', 'b']],
  ['nachweis/emit', ['--input-type=module', '-e', EMIT]],
])('%s goes through the proxy, and shows no password', async (_, parameters) => {
  const { company, env, calls, outside } = await behindProxy();
  const answer = (_, response) => response.end('{"edges": [], "columnEdges": [], "columns": []}');
  const secure = await outside(answer);
  const run = async (more) => {
    const settings = {
      ...process.env,
      ...env,
      NACHWEIS_URL: secure,
      NACHWEIS_SPOOL: mkdtempSync(company.path('spool')),
      ...more,
    };
    const { stderr } = await promisify(execFile)(process.execPath, parameters, { env: settings }).catch(
      (ended) => ended,
    );
    expect(stderr).not.toContain('hunter2');
    return [...new Set(calls.splice(0).map((call) => call.split(' ')[1]))].join() + stderr;
  };
  expect(await run({})).toBe('proxied');
  expect(await run({ NACHWEIS_URL: await outside(answer, false) })).toBe('proxied');
  expect(await run({ NO_PROXY: '127.0.0.0/24' })).toBe('direct');
  const misnamed = await listeningElsewhere(answer, company.tls('127.0.0.1'));
  expect(await run({ NACHWEIS_URL: misnamed })).toMatch(/^nachweis: .*altname/i);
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
    ['cli/server/forward.ts', 'lib/emit/send.ts'],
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
  expect(having(/await (asWorker|answerCalls)\(/)).toEqual(sources.filter((file) => file.endsWith('.worker.ts')));
  // It runs in other people's programs, where nobody has set `fetch` up.
  expect(
    having(
      /\bfetch\(/,
      sources.filter((file) => file.startsWith('lib/emit/')),
    ),
  ).toEqual([]);
});
