// Runs the core of the tests on the Node that the Docker image has. It needs micromamba, and a build.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** What leans on Node itself: the addon, the server, workers, cryptography, TLS and fetch. */
const CORE = [
  'db/',
  'lib/base/',
  'lib/evidence/',
  'lib/auth/id-token',
  'lib/notifications/',
  'lib/export/signing/',
  'cli/server/',
  'cli/outbound',
  'cli/releases',
];

const [, major] = /^FROM node:(\d+)/m.exec(readFileSync('deploy/Dockerfile', 'utf8'));
const scratch = mkdtempSync(join(tmpdir(), 'nachweis-lts-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
const prefix = join(scratch, 'node');
const copy = join(scratch, 'nachweis');
const run = (command, parameters, options) => execFileSync(command, parameters, { stdio: 'inherit', ...options });

run('micromamba', ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', `nodejs=${major}`]);

// SQLite's addon fits one Node only, so it is built in a copy.
mkdirSync(copy);
run('cp', ['-a', ...readdirSync('.').filter((name) => name !== '.git'), copy]);
const env = { ...process.env, PATH: join(prefix, 'bin') + delimiter + process.env.PATH };
// Unoptimised, it compiles in a fraction of the time.
const compiler = { npm_config_nodedir: prefix, CFLAGS: '-O0', CXXFLAGS: '-O0', JOBS: 'max' };
run('npm', ['run', '--silent', 'build-release'], {
  cwd: join(copy, 'node_modules/better-sqlite3'),
  env: { ...env, ...compiler },
  stdio: 'pipe',
});

run('node', ['--version'], { env });
run('node', ['node_modules/vitest/vitest.mjs', 'run', '--project', 'sqlite', ...CORE], { cwd: copy, env });
