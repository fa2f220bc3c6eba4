import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { readSecret, writeSecret } from '@/lib/base/secrets';
import { secretAfter, storedSecretSchema } from '@/lib/base/stored-secret';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { SOLE } from '@/lib/register/record/documents';

export const authoritySchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/ })
    .refine((url) => !url.includes('@'), 'invalid.credentials')
    .nullable(),
  username: z.string().trim().max(200).nullable().default(null).describe('For Basic authentication'),
});
export type Authority = z.infer<typeof authoritySchema>;
export const authorityInputSchema = authoritySchema.extend({
  password: z.string().max(1000).nullish().describe('Left out, the stored one stays'),
  storedSecret: storedSecretSchema,
});

export interface AuthorityAccess {
  url: string;
  headers: Record<string, string>;
}

const SECRET = 'time-stamp-authority';
const authorityDocuments = collection('time-stamp-authority', authoritySchema);

export async function timeStampAuthority(db: Reader): Promise<Authority> {
  return (await authorityDocuments.get(db, SOLE))?.body ?? { url: null, username: null };
}

export async function authorityAccess(db: Reader): Promise<AuthorityAccess | null> {
  const { url, username } = await timeStampAuthority(db);
  if (!url) return null;
  if (!username) return { url, headers: {} };
  const credentials = Buffer.from(`${username}:${(await readSecret(db, SECRET)) ?? ''}`);
  return { url, headers: { authorization: `Basic ${credentials.toString('base64')}` } };
}

export function setAuthority(
  store: Store,
  actor: Actor,
  { password, storedSecret, ...authority }: z.infer<typeof authorityInputSchema>,
): Promise<Authority> {
  return store.transaction(async (tx) => {
    const { url: held } = await timeStampAuthority(tx);
    const from = held ? new URL(held).origin : undefined;
    const secret = authority.url
      ? await secretAfter(tx, SECRET, { secret: password, storedSecret, from, to: new URL(authority.url).origin })
      : undefined;
    await writeSecret(tx, SECRET, secret);
    await recordAct(tx, actor, { action: 'signing.authority', changes: [authorityDocuments.change(SOLE, authority)] });
    return authority;
  });
}
