import { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { checkAgain } from './check-queue';
import { runProgram, withHome } from './program';

export const trustedKeyInputSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  publicKey: z
    .string()
    .trim()
    .min(1)
    .max(500_000)
    .describe('One armoured OpenPGP key, or one line of an SSH .pub file'),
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

function fingerprintsIn(type: TrustedKey['type'], key: string): Promise<string[]> {
  return withHome(async (home) => {
    const command =
      type === 'ssh' ? ['ssh-keygen', '-l', '-f', '-'] : ['gpg', '--batch', '--with-colons', '--show-keys'];
    const { output } = await runProgram(home, command, `${key}\n`).catch((error: Error) =>
      Promise.reject(new HttpError(409, 'refusal.field', { field: 'publicKey', cause: error.message })),
    );
    const fingerprint = type === 'ssh' ? /^\d+ (SHA256:\S+)/gm : /^pub:.*\n(?:rev:.*\n)*fpr:+(\w+):/gm;
    return Array.from(output.toString().matchAll(fingerprint), (match) => match[1] ?? '');
  });
}

async function keep(tx: Transaction, actor: Actor, action: string, key: TrustedKey): Promise<TrustedKey> {
  await recordAct(tx, actor, { action, changes: [keyDocuments.change(key.id, key)] });
  await checkAgain(tx, (outcome) => outcome?.verdict === 'untrusted' || outcome?.fingerprint === key.fingerprint);
  return key;
}

/** Adding a key again replaces it, which is how a renewed or revoked OpenPGP key comes in. */
export async function trustKey(
  store: Store,
  actor: Actor,
  input: z.infer<typeof trustedKeyInputSchema>,
): Promise<TrustedKey> {
  if (input.publicKey.includes('PRIVATE KEY')) throw new HttpError(400, 'refusal.private-key');
  const type = input.publicKey.includes('BEGIN PGP') ? 'openpgp' : 'ssh';
  const [fingerprint, ...others] = await fingerprintsIn(type, input.publicKey);
  if (!fingerprint || others.length > 0) throw new HttpError(400, 'refusal.public-key');
  return store.transaction((tx) =>
    keep(tx, actor, 'trusted-key.save', { ...input, id: digest(fingerprint), type, fingerprint, revoked: false }),
  );
}

export function revokeTrust(store: Store, actor: Actor, id: string): Promise<TrustedKey> {
  return store.transaction(async (tx) => {
    const { body } = found(await keyDocuments.get(tx, id), 'notFound.key');
    return keep(tx, actor, 'trusted-key.revoke', { ...body, revoked: true });
  });
}
