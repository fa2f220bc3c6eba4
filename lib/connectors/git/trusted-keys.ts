import { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { checkAgain } from './check-queue';
import { publicKeysIn } from './public-keys';

export const trustedKeyInputSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  publicKey: z.string().trim().min(1).max(500_000).describe('Armoured OpenPGP keys, or SSH public keys, one a line'),
  expiresOn: z.iso.date().nullable().default(null),
});
export const trustedKeySchema = trustedKeyInputSchema.extend({
  id: z.string(),
  type: z.enum(['openpgp', 'ssh']),
  fingerprint: z.string(),
  revoked: z.boolean(),
});
export type TrustedKey = z.infer<typeof trustedKeySchema>;

const keyDocuments = collection('trusted-key', trustedKeySchema);

export async function listTrustedKeys(db: Reader): Promise<TrustedKey[]> {
  return (await keyDocuments.all(db)).map(({ body }) => body);
}

async function keep(tx: Transaction, actor: Actor, action: string, key: TrustedKey): Promise<TrustedKey> {
  await recordAct(tx, actor, { action, changes: [keyDocuments.change(key.id, key)] });
  await checkAgain(tx, (outcome) => outcome?.verdict === 'untrusted' || outcome?.fingerprint === key.fingerprint);
  return key;
}

/**
 * Trusts each key in the file, and answers with the first. Adding a key again replaces it, which is how a renewed or
 * revoked OpenPGP key comes in. A key that was revoked here is trusted again only if it comes alone.
 */
export async function trustKeys(
  store: Store,
  actor: Actor,
  input: z.infer<typeof trustedKeyInputSchema>,
  t: Translator,
): Promise<TrustedKey & { notice: string | null }> {
  if (input.publicKey.includes('PRIVATE KEY')) throw new HttpError(400, 'refusal.private-key');
  const keys = await publicKeysIn(input.publicKey).catch((error: Error) =>
    Promise.reject(new HttpError(409, 'refusal.field', { field: 'publicKey', cause: error.message })),
  );
  if (keys.length === 0) throw new HttpError(400, 'refusal.public-key');
  const several = keys.length > 1;
  return store.transaction(async (tx) => {
    const kept: TrustedKey[] = [];
    for (const key of keys) {
      const id = digest(key.fingerprint);
      const revoked = several && Boolean((await keyDocuments.get(tx, id))?.body.revoked);
      kept.push(await keep(tx, actor, 'trusted-key.save', { ...input, ...key, id, revoked }));
    }
    const counts = { count: kept.length, revoked: kept.filter(({ revoked }) => revoked).length };
    return { ...required(kept[0], 'key'), notice: several ? t('git.severalKeys', counts) : null };
  });
}

export function revokeTrust(store: Store, actor: Actor, id: string): Promise<TrustedKey> {
  return store.transaction(async (tx) => {
    const { body } = found(await keyDocuments.get(tx, id), 'notFound.key');
    return keep(tx, actor, 'trusted-key.revoke', { ...body, revoked: true });
  });
}
