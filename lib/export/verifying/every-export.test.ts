import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { nachweis } from '@/cli/testing/server';
import { insertExportFiles, updateExport } from '@/db/queries/exports';
import { sha256 } from '@/lib/base/digest';
import { event } from '@/lib/testing/events';
import { demandsOf, exported } from '@/lib/testing/exports';
import { installation, temporaryFolder } from '@/lib/testing/installation';
import { judge } from '@/lib/testing/pdf';
import { completeAndApprove } from '@/lib/testing/register';
import { DOCUMENTS } from '../documents';
import { filesOf, PACK } from '../documents/pack/format';
import { jsonEnvelope } from '../signing/envelopes';
import { takeSealPart } from '../signing/seal-part';
import { gather } from './report';
import { verifyFile } from './verify-file';

const offline = async (bytes, trust) => {
  const { result, message } = (await gather((checks) => verifyFile(bytes, trust, checks))).at(-1);
  return result === 'fails' ? message.key : 'passes';
};

async function given() {
  const world = installation();
  await world.send(event('FAIL', { purpose: 'p', basis: 'contract' }));
  await completeAndApprove(world.api, (await world.api('POST /activities', { name: 'Payroll' })).id);
  await world.api('POST /meetings', { attendees: ['Chair'] });
  await world.api('POST /cases', { kind: 'access', receivedAt: '2026-01-05', subject: 'employee' });
  const demands = await demandsOf(world.api);
  return {
    ...world,
    make: (document, format) => exported(world, { document, format, ...demands[document] }),
    here: (bytes, trust) => world.api('POST /verifications', { content: bytes.toString('base64'), trust }),
    /** Lists these bytes as an export, as the background work does. */
    async list(format, bytes) {
      const { id } = await world.api('POST /exports', { format });
      await world.store.transaction(async (tx) => {
        await insertExportFiles(tx, [{ id, bytes }]);
        await updateExport(tx, id, { status: 'ready', sha256: sha256(bytes), size: bytes.length });
      });
      return id;
    },
  };
}

function* damagedCopies(bytes) {
  const spread = Array.from({ length: 60 }, (_, step) => Math.floor((step * bytes.length) / 60));
  const end = Array.from({ length: 160 }, (_, step) => bytes.length - 1 - (step < 30 ? step : step * 37));
  for (const at of [...spread, ...end].filter((one) => one >= 0)) {
    const copy = Buffer.from(bytes);
    copy[at] ^= at % 2 ? 1 : 32;
    yield [`byte ${at}`, copy];
  }
  yield ['appended', Buffer.concat([bytes, Buffer.from('\n')])];
  yield ['prepended', Buffer.concat([Buffer.from(' '), bytes])];
  yield ['cut', bytes.subarray(0, -1)];
}

const EVERY = Object.entries(DOCUMENTS).flatMap(([name, { formats }]) => formats.map((format) => [name, format]));

it.each(EVERY)('%s as %s passes only unchanged, and only on its own installation', async (document, format) => {
  const ours = await given();
  const bytes = await ours.make(document, format);
  const { fingerprint } = await ours.api('GET /signing-certificate');
  expect([await offline(bytes, fingerprint), await offline(bytes, '0'.repeat(64))]).toEqual([
    'passes',
    'verify.untrusted',
  ]);
  expect((await ours.here(bytes)).verified).toBe(true);
  const passed = [];
  for (const [damage, copy] of damagedCopies(bytes)) if ((await offline(copy)) === 'passes') passed.push(damage);
  expect(passed).toEqual([]);
  expect((await (await given()).here(bytes)).checks.at(-1)).toMatchObject({ result: 'fails', code: 'verify.notOurs' });
});

it('an edited file fails, with its signature or without, and a checkpoint vouches for nothing beside it', async () => {
  const { make, here } = await given();
  const json = await make('register', 'json');
  const { signature, checkpoint, ...record } = JSON.parse(json);
  const forgeries = [
    json.toString().replace('"contract"', '"consent"'),
    JSON.stringify({ ...record, checkpoint }, null, 2),
    JSON.stringify({ ...record, ...checkpoint }),
    zipSync(unzipSync(await make('register', 'xlsx'))),
  ].map((one) => Buffer.from(one));
  expect(await Promise.all(forgeries.map((one) => offline(one)))).toEqual([
    'verify.signature',
    'verify.dataUnsigned',
    'verify.foreign',
    'verify.dataUnsigned',
  ]);
  for (const one of forgeries) expect((await here(one)).verified).toBe(false);
  expect((await here(Buffer.from(JSON.stringify(checkpoint)))).verified).toBe(true);
  expect((await here(Buffer.from(filesOf(await make('pack', 'zip'))[PACK.pdf]))).verified).toBe(true);
});

it('OpenSSL verifies a JSON export as the auditor’s page describes it', async () => {
  const json = await (await given()).make('register', 'json');
  const { signature, ...signed } = JSON.parse(json);
  const cwd = temporaryFolder();
  const openssl = (command, input) => execFileSync('openssl', command.split(' '), { cwd, input, encoding: 'utf8' });
  writeFileSync(join(cwd, 'key'), openssl('x509 -pubkey -noout', signed.checkpoint.certificates));
  writeFileSync(join(cwd, 'signature'), Buffer.from(signature, 'hex'));
  const text = `nachweis export\n${sha256(JSON.stringify(signed, null, 2))}\n`;
  expect(openssl('dgst -sha256 -verify key -signature signature', text)).toContain('Verified OK');
});

it('takes the fingerprint as the minutes print it, on the page and on the command line', async () => {
  const { make, here } = await given();
  const pdf = await make('minutes', 'pdf');
  const [printed] = /SHA-256 [\dA-F:]+\n[\dA-F:]+/.exec(judge(pdf, 'pdftotext', '-raw', '-'));
  expect((await here(pdf, printed)).checks).toContainEqual(expect.objectContaining({ code: 'verify.trusted' }));
  const file = join(temporaryFolder(), 'minutes.pdf');
  writeFileSync(file, pdf);
  expect(nachweis(temporaryFolder(), ['verify', file, '--trust', printed]).stdout).toContain('the one you trust');
});

it.each([
  ['json', (bytes) => jsonEnvelope.unwrap(bytes).content],
  ['xlsx', (bytes) => takeSealPart(bytes).workbook],
])('an unsigned %s of an earlier release passes only where it was made', async (format, unsigned) => {
  const { make, here, list, folder } = await given();
  const bytes = unsigned(await make('register', format));
  const file = join(temporaryFolder(), `old.${format}`);
  writeFileSync(file, bytes);
  expect(nachweis(folder, ['verify', file]).status).toBe(1);
  await list(format, bytes);
  expect([(await here(bytes)).verified, nachweis(folder, ['verify', file]).status]).toEqual([true, 0]);
  expect(await offline(bytes)).toBe('verify.dataUnsigned');
});

it('says of an export that it holds erased text, and that it was withdrawn', async () => {
  const { make, here, list, api, send } = await given();
  const [{ id: eventId }] = await send(event('FAIL', { run: 2, purpose: 'p', job: 'export-for-erika' }));
  const bytes = await make('register', 'json');
  const id = await list('json', bytes);
  const codes = async () => (await here(bytes)).checks.map(({ code }) => code);
  await api('POST /erasures', { eventIds: [eventId], text: 'erika', reason: 'Art. 17' });
  expect(await codes()).toContain('verify.holdsErased');
  await api(`DELETE /exports/${id}/file`);
  expect(await codes()).toContain('verify.withdrawn');
});
