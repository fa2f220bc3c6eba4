import { verify } from 'node:crypto';
import type { PDF } from '@libpdf/core';
import { z } from 'zod';
import { pluck, required, sameJson, sortedSet } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { contentHash } from '@/lib/evidence/log';
import { provesConsistency } from '@/lib/evidence/merkle';
import { type Consistency, isIncluded, unhex } from '@/lib/evidence/proofs';
import { fault } from '@/lib/evidence/verify-entries';
import { ATTACHED, filesOf, PACK, proofsSchema } from '../documents/pack/format';
import { certificatesIn, describeCertificate, isTrusted } from '../signing/certificate';
import { type Checkpoint, checkpointSchema, isSigned } from '../signing/checkpoint';
import { type Envelope, jsonEnvelope, signedText, textEnvelope, workbookEnvelope } from '../signing/envelopes';
import { type Check, check } from './report';

/** Certificates or a fingerprint, if the reader has pinned any. */
export type Trust = string | null | undefined;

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

function checkSigner(checkpoint: Checkpoint, trust: Trust, checks: Check[]): void {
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

async function checkPdf(bytes: Buffer, trust: Trust, checks: Check[]): Promise<{ checkpoint: Checkpoint; pdf: PDF }> {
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

async function checkPack(zip: Buffer, trust: Trust, checks: Check[]): Promise<Opened> {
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

const withCheckpointSchema = z.object({ checkpoint: checkpointSchema });
/** Strict, so that nothing unsigned passes along with it. */
const bareCheckpointSchema = z.strictObject(checkpointSchema.shape);

const startsWith = (bytes: Buffer, mark: string): boolean => bytes.toString('latin1', 0, mark.length) === mark;

/** A pack's entries may hold any text, that name too. */
const isWorkbook = (bytes: Buffer): boolean => bytes.includes('xl/workbook') && filesOf(bytes) === null;

function checkData(envelope: Envelope, bytes: Buffer, trust: Trust, checks: Check[]): Checkpoint {
  const { content, signature } = envelope.unwrap(bytes) ?? {};
  if (!content || !signature) throw fault('verify.dataUnsigned');
  const { checkpoint } = jsonIn(envelope.checkpointIn(content), withCheckpointSchema);
  const holds = attempt(() => {
    const { publicKey } = required(certificatesIn(checkpoint.certificates)[0], 'certificate');
    return verify('sha256', signedText(content), publicKey, Buffer.from(signature, 'hex'));
  });
  if (!holds) throw fault('verify.signature');
  checks.push(check('holds', 'verify.intact'));
  checkSigner(checkpoint, trust, checks);
  checks.push(check('open', 'verify.unstamped'));
  return checkpoint;
}

function checkJson(bytes: Buffer, trust: Trust, checks: Check[]): Checkpoint {
  const json = jsonIn(bytes, z.union([bareCheckpointSchema, withCheckpointSchema]));
  if ('checkpoint' in json) return checkData(jsonEnvelope, bytes, trust, checks);
  checkSigner(json, trust, checks);
  checks.push(check('open', 'verify.checkpointOnly'));
  return json;
}

/** Checks an export or a checkpoint by its bytes alone. Throws a HttpError at the first fault. */
export async function verifyFile(bytes: Buffer, trust: Trust, checks: Check[]): Promise<Opened> {
  if (startsWith(bytes, '%PDF')) return { checkpoint: (await checkPdf(bytes, trust, checks)).checkpoint, earlier: [] };
  if (startsWith(bytes, '<!doctype') || startsWith(bytes, '# '))
    return { checkpoint: checkData(textEnvelope, bytes, trust, checks), earlier: [] };
  if (!startsWith(bytes, 'PK')) return { checkpoint: checkJson(bytes, trust, checks), earlier: [] };
  if (!isWorkbook(bytes)) return checkPack(bytes, trust, checks);
  return { checkpoint: checkData(workbookEnvelope, bytes, trust, checks), earlier: [] };
}

/** Earlier releases did not sign JSON and XLSX. */
export const isUnsignedData = (error: unknown): boolean =>
  error instanceof HttpError && error.reason.key === 'verify.dataUnsigned';

/** The signed checkpoint of a JSON export that is not signed itself. It says nothing of the rest of the file. */
export function looseCheckpoint(bytes: Buffer, trust: Trust, checks: Check[]): Checkpoint {
  if (startsWith(bytes, 'PK')) throw fault('verify.dataUnsigned');
  const { checkpoint } = jsonIn(bytes, withCheckpointSchema);
  checkSigner(checkpoint, trust, checks);
  return checkpoint;
}

/** Offline: whether the log behind a pack extends the one behind an earlier file. */
export function checkExtends(opened: Opened | null, { size, root }: Checkpoint): Check {
  if (!opened) throw fault('verify.noProof', { size });
  const { checkpoint, earlier } = opened;
  if (size > checkpoint.size) throw fault('verify.truncated', { size: checkpoint.size, expected: size });
  const proof = size === checkpoint.size ? [] : earlier.find(({ first }) => first === size)?.proof;
  if (!proof) throw fault('verify.noProof', { size });
  if (!provesConsistency(size, unhex(root), checkpoint.size, unhex(checkpoint.root), proof.map(unhex)))
    throw fault('verify.diverges', { size });
  return check('holds', 'verify.extends', { size });
}
