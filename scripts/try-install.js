// Installs the package into empty folders, from its tarball and from its git URL, and does the main job with each.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { whileServed } from './served.js';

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
  await whileServed(program, { cwd: folder, env }, async ({ bytes, api, signedPdf }) => {
    const script = /src="([^"]+\.js)/.exec(await bytes('GET /sign-in', undefined, ''))[1];
    await bytes(`GET ${script}`, undefined, '');
    await api('POST /lineage', {
      eventType: 'COMPLETE',
      eventTime: new Date().toISOString(),
      run: { runId: crypto.randomUUID() },
      job: { namespace: 'hr', name: 'wages', facets: { processing: { purpose: 'payroll', legal_basis: 'contract' } } },
    });
    writeFileSync(join(folder, 'record.pdf'), await signedPdf());
  });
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
