// Installs the package into empty folders, from its tarball and from its git URL, and does the main job with each.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const scratch = mkdtempSync(join(tmpdir(), 'nachweis-install-'));
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }));
const env = { ...process.env, NACHWEIS_DATA: 'data', npm_config_better_sqlite3_local_prebuilds: scratch };
const run = (cwd, command, ...parameters) =>
  execFileSync(command, parameters, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

/** Where SQLite's prebuilt binary cannot be downloaded, each install would compile it for minutes. They get ours. */
function offerSqliteBinary() {
  const { version } = JSON.parse(readFileSync('node_modules/better-sqlite3/package.json', 'utf8'));
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  run('node_modules/better-sqlite3', 'tar', '-czf', join(scratch, name), 'build/Release/better_sqlite3.node');
}

async function doMainJob(folder) {
  const program = join(folder, 'node_modules/.bin/nachweis');
  const key = run(folder, program, 'key', 'create', '--name', 'admin', '--role', 'admin');
  const server = spawn(program, ['serve', '--port', '0'], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  try {
    const url = await new Promise((ready, reject) => {
      server.stdout.on('data', (line) => /ready at/.test(line) && ready(/ready at (\S+)/.exec(line)[1]));
      void exited.then(() => reject(new Error('the server did not start')));
    });
    const call = async (path, body) => {
      const options = { headers: { authorization: `Bearer ${key}` }, method: body ? 'POST' : 'GET' };
      const response = await fetch(url + path, { ...options, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
      return response;
    };
    await call(/src="([^"]+\.js)/.exec(await (await call('/sign-in')).text())[1]);
    await call('/api/v1/lineage', {
      eventType: 'COMPLETE',
      eventTime: new Date().toISOString(),
      run: { runId: crypto.randomUUID() },
      job: { namespace: 'hr', name: 'wages', facets: { processing: { purpose: 'payroll', legal_basis: 'contract' } } },
    });
    let made = await (await call('/api/v1/exports', { format: 'pdf' })).json();
    for (; made.status !== 'ready'; made = await (await call(`/api/v1/exports/${made.id}`)).json()) {
      if (made.status === 'failed') throw new Error(made.error);
      await sleep(200);
    }
    writeFileSync(join(folder, 'record.pdf'), await (await call(`/api/v1/exports/${made.id}/file`)).bytes());
  } finally {
    server.kill('SIGTERM');
  }
  if ((await exited)[0] !== 0) throw new Error('the server did not stop cleanly');
  if (!run(folder, 'pdfsig', 'record.pdf').includes('Signature is Valid'))
    throw new Error('the signature is not valid');
  if (!run(folder, 'pdftotext', 'record.pdf', '-').includes('wages')) throw new Error('the PDF lacks the job');
  run(folder, process.execPath, '--input-type=module', '--eval', "import 'nachweis/emit'");
}

offerSqliteBinary();
const tarball = run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).split('\n').at(-1);
for (const [name, source] of [
  ['tarball', join(scratch, tarball)],
  ['git', `git+file://${resolve('.')}`],
]) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', '--loglevel=error', source);
  await doMainJob(folder);
  console.log(`Installed from ${name}: it took an event and exported a signed PDF.`);
}
