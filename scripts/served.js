import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** Runs `work` against `program serve` with an admin's key, and expects a clean stop at SIGTERM. */
export async function whileServed(program, options, work) {
  const key = String(execFileSync(program, ['key', 'create', '--name', 'first', '--role', 'admin'], options)).trim();
  const server = spawn(program, ['serve', '--port', '0'], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    const url = await new Promise((ready, reject) => {
      server.stdout.on('data', (line) => /ready at/.test(line) && ready(/ready at (\S+)/.exec(line)[1]));
      void exited.then(() => reject(new Error('the server did not start')));
    });
    const bytes = async (route, body, under = '/api/v1') => {
      const [method, path] = route.split(' ');
      const response = await fetch(url + under + path, {
        method,
        headers: { authorization: `Bearer ${key}` },
        body: JSON.stringify(body),
      });
      if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
      return Buffer.from(await response.arrayBuffer());
    };
    const api = async (route, body) => JSON.parse(await bytes(route, body));
    const signedPdf = async () => {
      let made = await api('POST /exports', { format: 'pdf' });
      for (; made.status !== 'ready'; made = await api(`GET /exports/${made.id}`)) {
        if (made.status === 'failed') throw new Error(made.error);
        await sleep(200);
      }
      return bytes(`GET /exports/${made.id}/file`);
    };
    await work({ bytes, api, signedPdf });
  } finally {
    server.kill('SIGTERM');
  }
  if ((await exited)[0] !== 0) throw new Error('the server did not stop cleanly');
}
