import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65534;

export function postgresProgram(name: string): string {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN, version, 'bin')),
    ...(process.env.PATH ?? '').split(delimiter),
  ];
  const folder = folders.find((one) => existsSync(join(one, 'initdb')));
  if (!folder) throw new Error('PostgreSQL is not installed: sudo apt-get install postgresql');
  return join(folder, name);
}

/** Runs each statement on its own, and gives what they print. */
export function psql(url: string, ...statements: string[]): string {
  const parameters = ['-XAtq', '-v', 'ON_ERROR_STOP=1', '-d', url, ...statements.flatMap((one) => ['-c', one])];
  return execFileSync(postgresProgram('psql'), parameters, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

/** Another database of the cluster. Its schema is not `public`, which nothing may take for granted. */
export function databaseUrl(cluster: string, name: string): string {
  return `${cluster.replace('/postgres?', `/${name}?`)}&options=-csearch_path%3Dnachweis`;
}

export interface Cluster {
  url: string;
  /** Ends it as a crash would, and starts it again. */
  crash(): void;
  stop(): void;
}

/** A new PostgreSQL server that listens on a socket in its own temporary folder, and nowhere else. */
export function startPostgres(...settings: string[]): Cluster {
  const folder = mkdtempSync(join(tmpdir(), 'nachweis-pg-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (name: string, ...parameters: string[]): unknown =>
    execFileSync(postgresProgram(name), ['-D', 'data', ...parameters], { ...user, cwd: folder, stdio: 'pipe' });
  const options = ["listen_addresses=''", `unix_socket_directories=${folder}`, ...settings]
    .map((one) => `-c ${one}`)
    .join(' ');
  const start = (): unknown => run('pg_ctl', 'start', '--wait', '-l', 'log', '-o', options);
  const halt = (): unknown => run('pg_ctl', 'stop', '--wait', '-m', 'immediate');
  run('initdb', '--no-sync', '--auth=trust', '--username=nachweis', '--encoding=UTF8', '--locale=C.UTF-8');
  start();
  return {
    url: `postgres://nachweis@localhost/postgres?host=${encodeURIComponent(folder)}`,
    crash: () => void [halt(), start()],
    stop() {
      halt();
      rmSync(folder, { recursive: true });
    },
  };
}
