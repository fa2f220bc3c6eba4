import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { InvalidInput } from '@/lib/base/http-error';
import { writeSecret } from '@/lib/base/secrets';
import { secretAfter, storedSecretSchema } from '@/lib/base/stored-secret';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { message } from '@/lib/language/translate';
import { SOLE } from '@/lib/register/record/documents';
import { oauthSchema } from './access-token';

export const SECURITIES = ['starttls', 'tls', 'none'] as const;

export const mailServerSchema = z.strictObject({
  host: z.string().trim().min(1).max(255),
  port: z.coerce.number().int().min(1).max(65_535),
  security: z.enum(SECURITIES),
  from: z.email(),
  username: z.string().max(200).nullish().describe('With OAuth, the mailbox. Default then: the sender.'),
  oauth: oauthSchema.nullable().default(null).describe('Sign in with a token from the client credentials grant'),
  viaProxy: z.boolean().default(false).describe('Connect through HTTPS_PROXY, unless NO_PROXY names the host'),
});
export type MailServer = z.infer<typeof mailServerSchema>;
export const mailServerInputSchema = mailServerSchema.extend({
  password: z.string().max(1000).nullish().describe('With OAuth, the client secret. Left out, the stored one stays.'),
  storedSecret: storedSecretSchema,
});

const serverDocuments = collection('mail-server', mailServerSchema);

export async function mailServer(db: Reader): Promise<MailServer | undefined> {
  return (await serverDocuments.get(db, SOLE))?.body;
}

/** Those that get the secret, or a token for it. The same host without encryption counts as another. */
function hostsOf({ host, security, oauth }: MailServer): string {
  const smtp = `${security === 'none' ? 'smtp' : 'smtps'}://${host.toLowerCase()}`;
  return oauth ? `${new URL(oauth.tokenUrl).origin} (${smtp})` : smtp;
}

export function saveMailServer(
  store: Store,
  actor: Actor,
  { password, storedSecret, ...server }: z.infer<typeof mailServerInputSchema>,
): Promise<MailServer> {
  if (/[@/]/.test(server.host)) throw new InvalidInput([{ field: 'host', reason: message('invalid.mail-host') }]);
  if (server.oauth && server.security === 'none')
    throw new InvalidInput([{ field: 'security', reason: message('invalid.token-in-clear') }]);
  return store.transaction(async (tx) => {
    const held = await mailServer(tx);
    const change = { secret: password, storedSecret, from: held && hostsOf(held), to: hostsOf(server) };
    const secret = await secretAfter(tx, 'smtp', change);
    if (server.oauth && !secret) throw new InvalidInput([{ field: 'password', reason: message('invalid.required') }]);
    await writeSecret(tx, 'smtp', secret);
    await recordAct(tx, actor, { action: 'mail-server.save', changes: [serverDocuments.change(SOLE, server)] });
    return server;
  });
}
