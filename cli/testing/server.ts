import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PROGRAM = join(import.meta.dirname, '..', 'nachweis.js');

export function nachweis(folder, parameters, options = {}) {
  return spawnSync(process.execPath, [PROGRAM, ...parameters], {
    encoding: 'utf8',
    env: { ...process.env, NACHWEIS_DATA: folder },
    ...options,
  });
}

/** Starts the production build on a free loopback port, and resolves once it says that it is ready. */
export async function launch(verb, folder, env = {}) {
  const child = spawn(process.execPath, [PROGRAM, verb, '--port', '0'], {
    env: { ...process.env, NACHWEIS_DATA: folder, ...env },
  });
  const exited = once(child, 'exit');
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
  return { url, output: () => output, stop: (signal = 'SIGTERM') => child.kill(signal) && exited };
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
  return { request, api: async (route, body) => (await request(route, body)).json() };
}

/** An empty installation, served over real HTTP, with an admin's key. */
export async function serve() {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-test-'));
  const key = nachweis(folder, ['key', 'create', '--name', 'admin', '--role', 'admin']).stdout.trim();
  const server = await launch('serve', folder);
  const close = async () => {
    await server.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  return { ...server, ...client(server.url, key), folder, key, close };
}
