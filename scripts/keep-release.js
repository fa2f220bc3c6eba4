import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { whileServed } from './served.js';

const target = join('cli/testing/releases', process.argv[2]);
mkdirSync(target);
const keep = (name, bytes) => writeFileSync(join(target, `${name}.gz`), gzipSync(bytes, { level: 9 }));

const folder = mkdtempSync(join(tmpdir(), 'nachweis-release-'));
const env = { ...process.env, NACHWEIS_DATA: folder, NACHWEIS_DATABASE_URL: '', NACHWEIS_SECRET: '' };
await whileServed('cli/nachweis.js', { env }, async ({ bytes, api, signedPdf }) => {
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
  const breach = await api('POST /cases', { kind: 'breach', receivedAt: '2026-03-04', systems: ['s3://payslips'] });
  await api(`POST /cases/${breach.id}/close`, { reason: 'Nothing had left the bucket.' });
  writeFileSync(join(target, 'record.pdf'), await signedPdf());
  keep('events.ndjson', await bytes('GET /events/export'));
  keep('openapi.json', await bytes('GET /openapi.json'));
  const answers = {};
  const lists = ['events', 'runs', 'jobs', 'datasets', 'entities', 'users', 'cases'];
  for (const path of [...lists, 'answers/breach?system=s3://payslips', `activities/${paper.id}/history`])
    answers[`GET /${path}`] = await api(`GET /${path}`);
  keep('answers.json', JSON.stringify(answers));
});
for (const name of ['nachweis.db', 'secret.key']) keep(name, readFileSync(join(folder, name)));
rmSync(folder, { recursive: true });
