import type { PDF } from '@libpdf/core';
import { z } from 'zod';
import { pluck, sameJson, sortedSet } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { contentHash } from '@/lib/evidence/log';
import { provesConsistency } from '@/lib/evidence/merkle';
import { type Consistency, isIncluded, unhex } from '@/lib/evidence/proofs';
import { fault } from '@/lib/evidence/verify-entries';
import { ATTACHED, filesOf, PACK, proofsSchema } from '../documents/pack/format';
import { certificatesIn, describeCertificate, isTrusted } from '../signing/certificate';
import { type Checkpoint, checkpointSchema, isSigned } from '../signing/checkpoint';
import { type Check, check } from './report';

export interface Opened {
  checkpoint: Checkpoint;
  /** A pack's proofs that earlier exports lie in its past. */
  earlier: Consistency[];
}

function jsonIn<T>(bytes: Uint8Array | null | undefined, schema: z.ZodType<T>): T {
  try {
    return schema.parse(JSON.parse(Buffer.from(bytes ?? []).toString()));
  } catch {
    throw fault('verify.foreign');
  }
}

function checkSigner(checkpoint: Checkpoint, trust: string | null | undefined, checks: Check[]): void {
  const [signer, ...chain] = attempt(() => (isSigned(checkpoint) ? certificatesIn(checkpoint.certificates) : [])) ?? [];
  if (!signer) throw fault('verify.checkpoint');
  const { subject, fingerprint } = describeCertificate(signer);
  if (trust && !attempt(() => isTrusted(signer, chain, trust)))
    throw fault('verify.untrusted', { subject, fingerprint });
  checks.push(
    check(trust ? 'holds' : 'open', trust ? 'verify.trusted' : 'verify.unestablished', { subject, fingerprint }),
  );
  checks.push(
    check('holds', 'verify.checkpointHolds', { size: checkpoint.size, root: checkpoint.root, at: checkpoint.at }),
  );
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

async function checkPdf(
  bytes: Buffer,
  trust: string | null | undefined,
  checks: Check[],
): Promise<{ checkpoint: Checkpoint; pdf: PDF }> {
  const { PDF } = await import('@libpdf/core');
  const { readSignature } = await import('./signature');
  const { signer, certificates, stamp } = readSignature(bytes);
  const pdf = await PDF.load(bytes).catch(() => Promise.reject(fault('verify.foreign')));
  const attached = attempt(() => pdf.getAttachment(ATTACHED.checkpoint));
  const checkpoint = jsonIn(attached, checkpointSchema);
  // The signed checkpoint names the certificates, so that those in the signature cannot be swapped.
  const stated = attempt(() => certificatesIn(checkpoint.certificates).map((one) => one.fingerprint256)) ?? [];
  const embedded = sortedSet(pluck(certificates, 'fingerprint256'));
  if (stated[0] !== signer.fingerprint256 || !sameJson(sortedSet(stated), embedded)) throw fault('verify.signature');
  checks.push(check('holds', 'verify.intact'));
  checkSigner(checkpoint, trust, checks);
  checks.push(stamp ? check('holds', 'verify.stamped', stamp) : check('open', 'verify.unstamped'));
  return { checkpoint, pdf };
}

async function checkPack(zip: Buffer, trust: string | null | undefined, checks: Check[]): Promise<Opened> {
  if (zip.includes('xl/workbook')) throw fault('verify.workbook');
  const { [PACK.pdf]: record, ...files } = filesOf(zip) ?? {};
  if (!record) throw fault('verify.archive');
  const { checkpoint, pdf } = await checkPdf(Buffer.from(record), trust, checks);
  const manifest = jsonIn(pdf.getAttachment(ATTACHED.manifest), z.record(z.string(), z.string()));
  for (const name of sortedSet([...Object.keys(manifest), ...Object.keys(files)])) {
    if (!files[name] || sha256(files[name]) !== manifest[name]) throw fault('verify.packFile', { name });
  }
  const { entries, earlier } = jsonIn(files[PACK.proofs], proofsSchema);
  for (const entry of entries) {
    const bytes = files[PACK.entry(entry.index)];
    const altered = bytes && contentHash(unhex(entry.salt ?? ''), Buffer.from(bytes)) !== entry.content;
    if (!isIncluded(entry, checkpoint) || altered) throw fault('verify.excluded', { index: entry.index });
  }
  const withheld = entries.filter(({ index }) => !files[PACK.entry(index)]).length;
  checks.push(check('holds', 'verify.included', { count: entries.length, withheld }));
  return { checkpoint, earlier };
}

/** Checks a PDF, an audit pack, a JSON export or a checkpoint by its bytes alone. Throws a HttpError at the first fault. */
export async function verifyFile(bytes: Buffer, trust: string | null | undefined, checks: Check[]): Promise<Opened> {
  if (bytes.toString('latin1', 0, 2) === 'PK') return checkPack(bytes, trust, checks);
  if (bytes.toString('latin1', 0, 4) === '%PDF')
    return { checkpoint: (await checkPdf(bytes, trust, checks)).checkpoint, earlier: [] };
  const json = jsonIn(bytes, z.union([checkpointSchema, z.object({ checkpoint: checkpointSchema })]));
  const checkpoint = 'checkpoint' in json ? json.checkpoint : json;
  checkSigner(checkpoint, trust, checks);
  if ('checkpoint' in json) checks.push(check('open', 'verify.jsonUnsigned'));
  return { checkpoint, earlier: [] };
}

/** Offline: whether the log behind a pack extends the one behind an earlier file. */
export function checkExtends({ checkpoint, earlier }: Opened, { size, root }: Checkpoint): Check {
  if (size > checkpoint.size) throw fault('verify.truncated', { size: checkpoint.size, expected: size });
  const proof = size === checkpoint.size ? [] : earlier.find(({ first }) => first === size)?.proof;
  if (!proof) throw fault('verify.noProof', { size });
  if (!provesConsistency(size, unhex(root), checkpoint.size, unhex(checkpoint.root), proof.map(unhex)))
    throw fault('verify.diverges', { size });
  return check('holds', 'verify.extends', { size });
}
