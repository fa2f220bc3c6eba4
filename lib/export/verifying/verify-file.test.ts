import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAY_MS } from '@/lib/base/time';
import { event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { damagedBytes, fuzzing } from '@/lib/testing/fuzz';
import { installation, temporaryFolder, travelTo } from '@/lib/testing/installation';
import { judge, textOf } from '@/lib/testing/pdf';
import { listening } from '@/lib/testing/receivers';
import { filesOf, PACK, zipOf } from '../documents/pack/format';
import { certificatesIn } from '../signing/certificate';
import { gather } from './report';
import { verifyFile } from './verify-file';

const codes = async (bytes, trust) =>
  (await gather((checks) => verifyFile(bytes, trust, checks))).map(({ result, message }) => `${result} ${message.key}`);
const passes = async (bytes) => !(await codes(bytes)).at(-1).startsWith('fails');

async function made(format, more) {
  const world = installation();
  await world.send(event('FAIL', { purpose: 'p' }));
  return exported(world, { format, ...more });
}

it('a PDF embeds its record and checkpoint, and prints the root and the fingerprint', async () => {
  const pdf = await made('pdf');
  const attached = (name) => JSON.parse(judge(pdf, 'qpdf', `--show-attachment=${name}`));
  expect(attached('record.json').activities).toMatchObject([{ name: 'p' }]);
  const { root, certificates } = attached('checkpoint.json');
  for (const words of [root, certificatesIn(certificates)[0].fingerprint256])
    expect(textOf(pdf).replaceAll(' ', '')).toContain(words);
  expect(await codes(Buffer.concat([pdf, Buffer.from('\n')]))).toEqual(['fails verify.appended']);
});

it('no changed digit inside the signature passes', async () => {
  const pdf = await made('pdf');
  const start = pdf.lastIndexOf('/Contents <') + 11;
  const passed = [];
  for (let at = start; at < pdf.indexOf('0'.repeat(40), start) + 40; at += 3) {
    const copy = Buffer.from(pdf);
    copy[at] = copy[at] === 49 ? 50 : 49;
    if (await passes(copy)) passed.push(at - start);
  }
  expect(passed).toEqual([]);
});

it.each(['pdf', 'zip'])('a damaged %s is refused, and never crashes the check', async (format) => {
  const bytes = await made(format);
  expect(await passes(bytes)).toBe(true);
  const damaged = fc.oneof(damagedBytes(bytes), damagedBytes(bytes, 0, 200), damagedBytes(bytes, bytes.length - 900));
  await fc.assert(
    fc.asyncProperty(damaged, async (copy) => !(await passes(copy))),
    fuzzing(300),
  );
});

it('a pack without its failed run is refused', async () => {
  const { [PACK.entry(0)]: failed, ...others } = filesOf(await made('zip', { rawEvents: true }));
  expect(JSON.parse(Buffer.from(failed)).eventType).toBe('FAIL');
  expect((await codes(zipOf(others))).at(-1)).toBe('fails verify.packFile');
});

describe('the organisation’s own certificate', () => {
  function authority() {
    const cwd = temporaryFolder();
    const openssl = (command, input) => execFileSync('openssl', command.split(' '), { cwd, input, stdio: 'pipe' });
    const issue = (name, key, more) =>
      openssl(`req -x509 -newkey ${key} -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`);
    const issued = '-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE';
    issue('ca', 'rsa:2048', '-days 30');
    issue('rsa', 'rsa:2048', issued);
    issue('ec', 'ec -pkeyopt ec_paramgen_curve:P-256', issued);
    issue('tsa', 'rsa:2048', `${issued} -addext extendedKeyUsage=critical,timeStamping`);
    writeFileSync(
      join(cwd, 'tsa.cnf'),
      '[tsa]\ndefault_tsa=t\n[t]\nserial=serial\nsigner_digest=sha256\ndefault_policy=1.2.3.4\ndigests=sha256\ness_cert_id_alg=sha256\n',
    );
    const read = (...names) => Buffer.concat(names.map((name) => readFileSync(join(cwd, name))));
    const stamp = (query) => {
      writeFileSync(join(cwd, 'query'), query);
      return openssl('ts -reply -config tsa.cnf -queryfile query -signer tsa.pem -inkey tsa.key');
    };
    return { openssl, read, stamp };
  }

  it.each(
    ['rsa', 'ec'].flatMap((key) => [
      [key, 'PEM'],
      [key, 'PKCS#12'],
    ]),
  )('%s from %s signs, with a time stamp, and is trusted through its issuer', async (key, kind) => {
    const world = installation();
    const { openssl, read, stamp } = authority();
    const file =
      kind === 'PEM'
        ? read('ca.pem', `${key}.pem`, `${key}.key`)
        : openssl(`pkcs12 -export -in ${key}.pem -inkey ${key}.key -certfile ca.pem -passout pass:secret`);
    if (kind !== 'PEM')
      await expect(
        world.api('POST /signing-certificates', { content: file.toString('base64'), password: 'wrong' }),
      ).rejects.toThrow(/password/);
    await world.api('POST /signing-certificates', { content: file.toString('base64'), password: 'secret' });
    const url = await listening((_, response, query) =>
      response.setHeader('content-type', 'application/timestamp-reply').end(stamp(query)),
    );
    await world.api('PUT /time-stamp-authority', { url });
    const pdf = await exported(world, { format: 'pdf' });
    expect(judge(pdf, 'pdfsig')).toMatch(new RegExp(`CN=${key}.*Total document signed.*Signature is Valid`, 's'));
    expect(await codes(pdf, read('ca.pem').toString())).toEqual([
      'holds verify.intact',
      'holds verify.trusted',
      'holds verify.checkpointHolds',
      'holds verify.stamped',
    ]);
    expect((await codes(pdf, read('tsa.pem').toString())).at(-1)).toBe('fails verify.untrusted');
  });

  it('an empty file does not replace it', async () => {
    const { api } = installation();
    await api('POST /signing-certificates', { content: authority().read('rsa.pem', 'rsa.key').toString('base64') });
    for (const body of [{ content: '' }, { content: null, password: 'secret' }])
      await expect(api('POST /signing-certificates', body)).rejects.toThrow(/file is empty/);
    expect(await api('GET /signing-certificates')).toMatchObject([{ subject: 'CN=rsa' }]);
  });

  it('an export fails, with the cause, when the authority fails or the certificate has run out', async () => {
    const world = installation();
    const { read } = authority();
    await world.api('POST /signing-certificates', { content: read('rsa.pem', 'rsa.key').toString('base64') });
    await world.api('PUT /time-stamp-authority', {
      url: await listening((_, response) => response.writeHead(503).end()),
    });
    await expect(exported(world, { format: 'pdf' })).rejects.toThrow(/time-stamped.*503/);
    travelTo(Date.now() + 40 * DAY_MS);
    await expect(exported(world, { format: 'pdf' })).rejects.toThrow(/valid only from/);
  });
});
