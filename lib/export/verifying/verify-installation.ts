import { logSize } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { sha256 } from '@/lib/base/digest';
import { prover } from '@/lib/evidence/proofs';
import { fault } from '@/lib/evidence/verify-entries';
import { type Head, verifyLog } from '@/lib/evidence/verify-log';
import { verifyReadModels } from '@/lib/projections/verify';
import { listExports } from '../exports';
import { type Checkpoint, isSigned, listCheckpoints } from '../signing/checkpoint';
import { listCertificates } from '../signing/signing-key';
import { type Check, check, gather } from './report';
import { verifyFile } from './verify-file';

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
    checks.push(check('holds', 'verify.logHolds', { ...log, checkpoints: heads.length }));
  });
  for (const { size } of kept) checks.push(check('holds', 'verify.extends', { size }));
  if (kept.length === 0) checks.push(check('open', 'verify.noWitness'));
}

/** What `verifyFile` says, and whether this installation made the file and still has the log behind it. */
export function verifyHere(db: Reader, bytes: Buffer, trust: string | null | undefined): Promise<Check[]> {
  return gather(async (checks) => {
    const hash = sha256(bytes);
    const made = (await listExports(db)).find((one) => one.sha256 === hash);
    checks.push(
      made
        ? check('holds', 'verify.ours', { id: made.id, by: made.createdBy, at: made.createdAt })
        : check('open', 'verify.notOurs'),
    );
    if (made?.format === 'xlsx') return;
    const { size, root, certificates } = (await verifyFile(bytes, trust, checks)).checkpoint;
    if (!(await listCertificates(db)).some(({ pem }) => certificates.startsWith(pem))) return;
    const held = await logSize(db);
    if (held < size) throw fault('verify.truncated', { size: held, expected: size });
    if ((await prover(db).root(size)) !== root) throw fault('verify.diverges', { size });
    checks.push(check('holds', 'verify.extends', { size }));
  });
}
