import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresStore } from '../../db/postgres/store';
import { settingsOf } from '../../db/testing/engines';
import { createKey } from '../../lib/auth/keys';
import { openStore } from '../../lib/base/installation';
import { COMMAND_LINE } from '../../lib/evidence/audit-events';

const PROGRAM = join(import.meta.dirname, '..', 'nachweis.js');

export function nachweis(folder, parameters, options = {}) {
  return spawnSync(process.execPath, [PROGRAM, ...parameters], {
    encoding: 'utf8',
    ...options,
    env: { ...process.env, ...settingsOf(folder), ...options.env },
  });
}

/** The same, without waiting for it. */
export function start(folder, parameters, env = {}) {
  const child = spawn(process.execPath, [PROGRAM, ...parameters], {
    env: { ...process.env, ...settingsOf(folder), ...env },
  });
  return Object.assign(child, { exited: once(child, 'exit') });
}

/** Starts the production build on a free loopback port, and resolves once it says that it is ready. */
export async function launch(verb, folder, env = {}) {
  const child = start(folder, [verb, '--port', '0'], env);
  const { exited } = child;
  let output = '';
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output += chunk;
      const ready = /is ready at (\S+)\s/.exec(output);
      if (ready) resolve(ready[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    void exited.then(() => reject(new Error(output)));
  });
  return { url, pid: child.pid, output: () => output, stop: (signal = 'SIGTERM') => [child.kill(signal), exited][1] };
}

export function client(url, key) {
  const request = (route, body, headers = {}) => {
    const [method, path] = route.split(/ (.*)/s);
    return fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...headers },
      body: typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body),
    });
  };
  const api = async (route, body) => (await request(route, body)).json();
  const finished = async (id) => {
    for (;;) {
      const made = await api(`GET /exports/${id}`);
      if (made.status === 'failed') throw new Error(made.error);
      if (made.status === 'ready') return Buffer.from(await (await request(`GET /exports/${id}/file`)).arrayBuffer());
      await sleep(100);
    }
  };
  return { request, api, finished, exported: async (order) => finished((await api('POST /exports', order)).id) };
}

/** An admin's key to an empty installation, made without the cost of a process. */
export async function adminKey(folder) {
  const { NACHWEIS_DATABASE_URL: url } = settingsOf(folder);
  const store = url ? postgresStore(url, 'db/migrations/postgres') : openStore(join(folder, 'nachweis.db'));
  return (await createKey(store, COMMAND_LINE, { name: 'admin', role: 'admin' }).finally(store.close)).key;
}

/** An installation served over real HTTP, with an admin's key. It is empty unless `prepare` fills it, and gives its settings. */
export async function serve(prepare) {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
  const env = prepare?.(folder, nachweis);
  // What `prepare` left may be an earlier release's, which is the command's to upgrade.
  const key = prepare
    ? nachweis(folder, ['key', 'create', '--name', 'admin', '--role', 'admin']).stdout.trim()
    : await adminKey(folder);
  const server = await launch('serve', folder, env);
  const close = async () => {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  return { ...server, ...client(server.url, key), folder, key, close };
}
