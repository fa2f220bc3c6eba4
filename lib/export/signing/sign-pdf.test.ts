import { execFileSync } from 'node:child_process';
import { PDF } from '@libpdf/core';
import { expect, it } from 'vitest';
import { log } from '@/db/schema/evidence';
import { DAY_MS } from '@/lib/base/time';
import { companyAuthority, KEYS, timeStamper } from '@/lib/testing/certificates';
import { exported } from '@/lib/testing/exports';
import { installation, travelTo } from '@/lib/testing/installation';
import { judge } from '@/lib/testing/pdf';
import { listening } from '@/lib/testing/receivers';
import { gather } from '../verifying/report';
import { readSignature } from '../verifying/signature';
import { verifyFile } from '../verifying/verify-file';
import { signPdf } from './sign-pdf';
import { signingKey } from './signing-key';

const PSS = '-keyopt rsa_padding_mode:pss';

const codes = async (bytes, trust) =>
  (await gather((checks) => verifyFile(bytes, trust, checks))).map(({ result, message }) => `${result} ${message.key}`);

function given(key = KEYS.ec) {
  const world = installation();
  const company = companyAuthority();
  company.issue('seal', key, '-addext keyUsage=digitalSignature,nonRepudiation -sigopt rsa_padding_mode:pss');
  const load = (file = company.read('seal.pem', 'seal.key'), password = 'secret') =>
    world.api('POST /signing-certificates', { content: file.toString('base64'), password });
  const stampWith = async (stamp) =>
    world.api('PUT /time-stamp-authority', {
      url: await listening((_, response, query) => response.end(stamp(query))),
    });
  const signed = async () => {
    const blank = PDF.create();
    blank.addPage();
    return signPdf(await blank.save(), await signingKey(world.store), 'Test');
  };
  return { ...world, company, load, stampWith, signed };
}

it.each(Object.keys(KEYS).flatMap((key) => ['PEM', 'PKCS#12'].map((kind) => [key, kind])))(
  'a company’s %s key from %s signs, with a time stamp, and is trusted through its chain',
  async (key, kind) => {
    const world = given(KEYS[key]);
    const { openssl, read, path } = world.company;
    const file =
      kind === 'PEM'
        ? read('root.pem', 'seal.pem', 'issuing.pem', 'seal.key')
        : openssl('pkcs12 -export -in seal.pem -inkey seal.key -certfile issuing.pem -passout pass:secret');
    if (kind !== 'PEM') await expect(world.load(file, 'wrong')).rejects.toThrow(/password/);
    await world.load(file);
    await world.stampWith(timeStamper(world.company, { signing: key === 'rsa' ? PSS : '' }));
    const pdf = await exported(world, { format: 'pdf' });

    const trustStore = `sql:${path('.')}`;
    execFileSync('certutil', ['-N', '-d', trustStore, '--empty-password']);
    execFileSync('certutil', ['-A', '-d', trustStore, '-n', 'root', '-t', 'C,C,C', '-i', path('root.pem')]);
    expect(judge(pdf, 'pdfsig', '-nssdir', trustStore)).toMatch(
      /CN=seal.*Total document signed.*Signature is Valid.*Certificate is Trusted/s,
    );
    expect(await codes(pdf, read('root.pem').toString())).toEqual([
      'holds verify.intact',
      'holds verify.trusted',
      'holds verify.checkpointHolds',
      'holds verify.stamped',
    ]);
    expect((await codes(pdf, read('tsa.pem').toString())).at(-1)).toBe('fails verify.untrusted');
  },
);

it.each([
  ['RSA-PSS with SHA-512', { signing: `-md sha512 ${PSS} -keyopt rsa_pss_saltlen:64` }],
  ['RSA-PSS with the default salt', { signing: `${PSS} -keyopt rsa_pss_saltlen:20` }],
  ['ECDSA', { key: KEYS.ec }],
])('a time stamp by %s holds, and not once its signature is changed', async (_, options) => {
  const { company, load, stampWith, signed } = given();
  const stamp = timeStamper(company, options);
  await load();
  await stampWith(stamp);
  expect(readSignature(await signed()).stamp.by).toBe('CN=tsa');
  await stampWith((query) => stamp(query).map((byte, at, all) => (at === all.length - 1 ? byte ^ 1 : byte)));
  await expect(signed()).rejects.toThrow(/The time stamp cannot be verified/);
});

it('an authority’s password is sent to it alone, and stays out of the log', async () => {
  const { company, load, api, store, signed } = given();
  const stamp = timeStamper(company);
  const url = await listening(({ headers }, response, query) =>
    headers.authorization === `Basic ${btoa('us:hunter2')}`
      ? response.end(stamp(query))
      : response.writeHead(401).end(),
  );
  const set = (values) => api('PUT /time-stamp-authority', values);
  await load();
  await expect(set({ url: url.replace('//', '//us:hunter2@') })).rejects.toThrow(/Leave credentials out/);
  await set({ url });
  await expect(signed()).rejects.toThrow(/time-stamped.*401/);
  expect(await set({ url, username: 'us', password: 'hunter2' })).toEqual({ url, username: 'us' });
  await set({ url: `${url}/tsa`, username: 'us' });
  expect(readSignature(await signed()).stamp.by).toBe('CN=tsa');
  await expect(set({ url: await listening(() => {}), username: 'us' })).rejects.toThrow(/would now be sent to/);
  expect(String((await store.orm.select().from(log)).map(({ bytes }) => bytes))).not.toContain('hunter2');
});

it('an empty file does not replace the key', async () => {
  const { api, load } = given();
  await load();
  for (const body of [{ content: '' }, { content: null, password: 'secret' }])
    await expect(api('POST /signing-certificates', body)).rejects.toThrow(/file is empty/);
  expect(await api('GET /signing-certificates')).toMatchObject([{ subject: 'CN=seal' }]);
});

it('an export fails, with the cause, when the authority fails or the certificate has run out', async () => {
  const world = given();
  await world.load();
  await world.api('PUT /time-stamp-authority', { url: await listening((_, response) => response.destroy()) });
  await expect(exported(world, { format: 'pdf' })).rejects.toThrow(/time-stamped.*UND_ERR_SOCKET/);
  travelTo(Date.now() + 40 * DAY_MS);
  await expect(exported(world, { format: 'pdf' })).rejects.toThrow(/valid only from/);
});
