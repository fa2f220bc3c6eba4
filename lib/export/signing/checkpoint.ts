import { verify, X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { insertCheckpoints, selectCheckpoints } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { logHead } from '@/lib/evidence/log';
import { rootOf } from '@/lib/evidence/merkle';
import type { Head } from '@/lib/evidence/verify-log';
import { certificatesIn } from './certificate';
import { type SigningKey, signingKey } from './signing-key';

export const checkpointSchema = z.object({
  size: z.int().min(1),
  root: z.string().regex(/^[0-9a-f]{64}$/),
  at: z.string(),
  signature: z.base64().describe('SHA-256, over the lines "nachweis checkpoint", size, root and at'),
  certificates: z.string().describe('PEM: the signer’s, then its chain'),
});
export type Checkpoint = z.infer<typeof checkpointSchema>;

const signedText = ({ size, root, at }: Pick<Checkpoint, 'size' | 'root' | 'at'>): Buffer =>
  Buffer.from(`nachweis checkpoint\n${size}\n${root}\n${at}\n`);

export async function currentHead(db: Reader): Promise<Head> {
  const { size, frontier } = await logHead(db);
  return { size, root: rootOf(frontier).toString('hex') };
}

export async function signCheckpoint(store: Store, { signer }: SigningKey, head: Head): Promise<Checkpoint> {
  const stated = { ...head, at: isoTime(Date.now()) };
  const checkpoint = {
    ...stated,
    signature: Buffer.from(await signer.sign(signedText(stated), 'SHA-256')).toString('base64'),
    certificates: [signer.certificate, ...(signer.certificateChain ?? [])]
      .map((der) => new X509Certificate(der).toString())
      .join(''),
  };
  await store.transaction((tx) => insertCheckpoints(tx, [{ size: head.size, checkpoint }]));
  return checkpoint;
}

/** Newest first. */
export async function listCheckpoints(db: Reader, limit: number, below?: number): Promise<Checkpoint[]> {
  return (await selectCheckpoints(db, limit, below)).map((row) => row.checkpoint);
}

/** A checkpoint of the log as it is now. */
export async function latestCheckpoint(store: Store): Promise<Checkpoint> {
  const [last] = await listCheckpoints(store, 1);
  if (last?.size === (await currentHead(store)).size) return last;
  const key = await signingKey(store);
  return signCheckpoint(store, key, await currentHead(store));
}

/** Signs one an hour while the log grows, once there is a key. */
export async function keepCheckpointing(store: Store): Promise<void> {
  const [last] = await listCheckpoints(store, 1);
  if (last && Date.parse(last.at) < Date.now() - HOUR_MS) await latestCheckpoint(store);
}

export function isSigned(checkpoint: Checkpoint): boolean {
  const [signer] = certificatesIn(checkpoint.certificates);
  const signature = Buffer.from(checkpoint.signature, 'base64');
  return signer !== undefined && verify('sha256', signedText(checkpoint), signer.publicKey, signature);
}
