import fc from 'fast-check';
import { expect, it } from 'vitest';
import { event } from '@/lib/testing/events';
import { exported } from '@/lib/testing/exports';
import { damagedBytes, fuzzing } from '@/lib/testing/fuzz';
import { installation } from '@/lib/testing/installation';
import { judge, textOf } from '@/lib/testing/pdf';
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
