// Keeps what this version makes, for `cli/releases.test.ts` to hold every later version to. Usage: NAME
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';

const target = join('cli/testing/releases', process.argv[2]);
mkdirSync(target);
const keep = (name, bytes) => writeFileSync(join(target, `${name}.gz`), gzipSync(bytes, { level: 9 }));

const folder = mkdtempSync(join(tmpdir(), 'nachweis-release-'));
const env = { ...process.env, NACHWEIS_DATA: folder, NACHWEIS_SECRET: '' };
const key = execFileSync('cli/nachweis.js', ['key', 'create', '--name', 'first', '--role', 'admin'], { env });
const server = spawn('cli/nachweis.js', ['serve', '--port', '0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const url = await new Promise((ready) =>
    server.stdout.on('data', (line) => /ready at/.test(line) && ready(/ready at (\S+)/.exec(line)[1])),
  );
  const bytes = async (route, body) => {
    const [method, path] = route.split(' ');
    const headers = { authorization: `Bearer ${String(key).trim()}` };
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
    return Buffer.from(await response.arrayBuffer());
  };
  const api = async (route, body) => JSON.parse(await bytes(route, body));

  for (const [day, eventType] of ['COMPLETE', 'FAIL', 'COMPLETE'].entries()) {
    await api('POST /lineage', {
      eventType,
      eventTime: `2026-03-0${day + 1}T02:00:00Z`,
      producer: 'https://example.com/payroll',
      run: { runId: crypto.randomUUID() },
      job: { namespace: 'hr', name: 'wages', facets: { processing: { purpose: 'payroll', legal_basis: 'contract' } } },
      inputs: [{ namespace: 'postgres://hr.example.com:5432', name: 'hr.public.staff' }],
      outputs: [{ namespace: 's3://payslips', name: 'März' }],
    });
  }
  await api('POST /entities', { name: 'Beispiel GmbH', address: 'Beispielweg 1' });
  await api('POST /users', { name: 'DPO', email: 'dpo@example.com', roles: ['dpo'] });
  const paper = await api('POST /activities', { name: 'Besucherbuch' });
  const [failure] = (await api('GET /findings?rule=run-failed')).items;
  await api('POST /findings/comments', { ids: [failure.id], text: 'The database was being patched.' });
  const { id } = await api('POST /exports', { format: 'pdf' });
  while (/queued|rendering/.test((await api(`GET /exports/${id}`)).status)) await sleep(200);

  writeFileSync(join(target, 'record.pdf'), await bytes(`GET /exports/${id}/file`));
  keep('events.ndjson', await bytes('GET /events/export'));
  keep('openapi.json', await bytes('GET /openapi.json'));
  const answers = {};
  for (const path of ['events', 'runs', 'jobs', 'datasets', 'entities', 'users', `activities/${paper.id}/history`])
    answers[`GET /${path}`] = await api(`GET /${path}`);
  keep('answers.json', JSON.stringify(answers));
} finally {
  server.kill();
}
await once(server, 'exit');
for (const name of ['nachweis.db', 'secret.key']) keep(name, readFileSync(join(folder, name)));
rmSync(folder, { recursive: true });
