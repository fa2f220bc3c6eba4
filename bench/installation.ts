import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Send, sender } from './load';
import { finish, NACHWEIS, type Served, serve, settingsByFolder } from './processes';

export interface Installation extends Served {
  folder: string;
  key: string;
  /** With an admin's key. */
  send: Send;
  /** As a signed-in admin. */
  browse: Send;
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-bench-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function firstAdminCookie(url: string, output: string): Promise<string> {
  const person = { email: 'admin@example.com', password: crypto.randomUUID() };
  await sender(url)(
    '/api/v1/setup',
    JSON.stringify({ ...person, name: 'Admin', token: /token=(\S+)/.exec(output)?.[1] }),
  );
  const cookiesOf = (response: Response): string =>
    response.headers
      .getSetCookie()
      .map((cookie) => cookie.split(';')[0])
      .join('; ');
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const signedIn = await fetch(`${url}/api/auth/callback/credentials`, {
    method: 'POST',
    redirect: 'manual',
    headers: { cookie: cookiesOf(csrf) },
    body: new URLSearchParams({ ...person, ...(await csrf.json()) }),
  });
  return cookiesOf(signedIn);
}

/** The production build on an empty data folder. */
export async function install(settings: Record<string, string> = {}): Promise<Installation> {
  const folder = scratchFolder();
  settingsByFolder.set(folder, settings);
  const key = (await finish(folder, NACHWEIS, 'key', 'create', '--name', 'bench', '--role', 'admin')).output;
  const server = await serve(
    folder,
    ...(process.env.BENCH_NODE_FLAGS?.split(' ') ?? []),
    NACHWEIS,
    'serve',
    '--port',
    '0',
  );
  return {
    ...server,
    folder,
    key,
    send: sender(server.url, { authorization: `Bearer ${key}` }),
    browse: sender(server.url, { cookie: await firstAdminCookie(server.url, server.output) }),
  };
}
