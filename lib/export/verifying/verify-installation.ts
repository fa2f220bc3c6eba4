import { logSize } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { caseDocuments } from '@/lib/cases/case';
import { prover } from '@/lib/evidence/proofs';
import { fault } from '@/lib/evidence/verify-entries';
import { type Head, verifyLog } from '@/lib/evidence/verify-log';
import { verifyReadModels } from '@/lib/projections/verify';
import { loadAttachments } from '@/lib/register/attachments/attachment';
import { bytesOf } from '@/lib/register/attachments/files';
import { type Export, listExports } from '../exports';
import { certificatesIn } from '../signing/certificate';
import { type Checkpoint, isSigned, listCheckpoints } from '../signing/checkpoint';
import { listCertificates } from '../signing/signing-key';
import { type Check, check } from './report';
import { isUnsignedData, looseCheckpoint, type Trust, verifyFile } from './verify-file';

/** The whole log, against its own signed checkpoints and against those that somebody kept elsewhere. */
export async function verifyInstallation(store: Store, kept: Checkpoint[], checks: Check[]): Promise<void> {
  await store.snapshot(async (db) => {
    const heads: Head[] = [];
    let own = await listCheckpoints(db, 200);
    while (own.length > 0) {
      if (!own.every(isSigned)) throw fault('verify.checkpoint');
      heads.push(...own.map(({ size, root }) => ({ size, root })));
      own = await listCheckpoints(db, 200, own.at(-1)?.size);
    }
    const log = await verifyLog(db, [...heads, ...kept]);
    await verifyReadModels(db);
    for (const attachment of await loadAttachments(db)) await bytesOf(db, attachment);
    for (const { body } of await caseDocuments.all(db))
      for (const file of body.forgotten ? [] : body.files) await bytesOf(db, file);
    checks.push(check('holds', 'verify.logHolds', { ...log, checkpoints: heads.length }));
  });
  for (const { size } of kept) checks.push(check('holds', 'verify.extends', { size }));
  if (kept.length === 0) checks.push(check('open', 'verify.noWitness'));
}

function noteOurs({ id, createdBy, createdAt, status, holdsErased }: Export, checks: Check[]): void {
  checks.push(check('holds', 'verify.ours', { id, by: createdBy, at: createdAt }));
  if (status === 'withdrawn') checks.push(check('open', 'verify.withdrawn'));
  if (holdsErased) checks.push(check('open', 'verify.holdsErased'));
}

/** Nothing, for a workbook from before they were signed: it has only its logged hash to go by. */
async function checkpointOfOurs(
  bytes: Buffer,
  trust: Trust,
  made: Export,
  checks: Check[],
): Promise<Checkpoint | null> {
  try {
    return (await verifyFile(bytes, trust, checks)).checkpoint;
  } catch (error) {
    if (!isUnsignedData(error)) throw error;
    checks.push(check('open', 'verify.byHash'));
    return made.format === 'json' ? looseCheckpoint(bytes, trust, checks) : null;
  }
}

/** A checkpoint, or the PDF out of a pack, is ours without being in the list of exports. */
async function checkpointOfUnlisted(db: Reader, bytes: Buffer, trust: Trust, checks: Check[]): Promise<Checkpoint> {
  const { checkpoint } = await verifyFile(bytes, trust, checks).catch((error) =>
    Promise.reject(isUnsignedData(error) ? fault('verify.unsignedNotOurs') : error),
  );
  const signer = certificatesIn(checkpoint.certificates)[0]?.fingerprint256;
  if (!(await listCertificates(db)).some(({ fingerprint }) => fingerprint === signer)) throw fault('verify.notOurs');
  checks.push(check('open', 'verify.unlistedFile'));
  return checkpoint;
}

/** What `verifyFile` says. The file also has to be this installation's, which must still have the log behind it. */
export async function verifyHere(db: Reader, bytes: Buffer, trust: Trust, checks: Check[]): Promise<Checkpoint | null> {
  const hash = sha256(bytes);
  const made = (await listExports(db)).find((one) => one.sha256 === hash);
  if (made) noteOurs(made, checks);
  const checkpoint = await (made
    ? checkpointOfOurs(bytes, trust, made, checks)
    : checkpointOfUnlisted(db, bytes, trust, checks));
  if (!checkpoint) return null;
  const { size, root } = checkpoint;
  const held = await logSize(db);
  if (held < size) throw fault('verify.truncated', { size: held, expected: size });
  if ((await prover(db).root(size)) !== root) throw fault('verify.diverges', { size });
  checks.push(check('holds', 'verify.extends', { size }));
  return checkpoint;
}
