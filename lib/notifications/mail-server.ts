import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { readSecret, writeSecret } from '@/lib/base/secrets';
import { secretAfter, storedSecretSchema } from '@/lib/base/stored-secret';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { SOLE } from '@/lib/register/record/documents';
import { type Notice, noticeText } from './notice';
import { SEND_TIMEOUT_MS } from './webhook';

export const SECURITIES = ['starttls', 'tls', 'none'] as const;

export const mailServerSchema = z.strictObject({
  host: z.string().trim().min(1).max(255),
  port: z.coerce.number().int().min(1).max(65_535),
  security: z.enum(SECURITIES),
  from: z.email(),
  username: z.string().max(200).nullish(),
});
export type MailServer = z.infer<typeof mailServerSchema>;
export const mailServerInputSchema = mailServerSchema.extend({
  password: z.string().max(1000).nullish().describe('Left out, the stored one stays'),
  storedSecret: storedSecretSchema,
});

const serverDocuments = collection('mail-server', mailServerSchema);

export async function mailServer(db: Reader): Promise<MailServer | undefined> {
  return (await serverDocuments.get(db, SOLE))?.body;
}

/** The same host without encryption counts as another. */
const hostOf = ({ host, security }: MailServer): string =>
  `${security === 'none' ? 'smtp' : 'smtps'}://${host.toLowerCase()}`;

export function saveMailServer(
  store: Store,
  actor: Actor,
  { password, storedSecret, ...server }: z.infer<typeof mailServerInputSchema>,
): Promise<MailServer> {
  return store.transaction(async (tx) => {
    const held = await mailServer(tx);
    const change = { secret: password, storedSecret, from: held && hostOf(held), to: hostOf(server) };
    await writeSecret(tx, 'smtp', await secretAfter(tx, 'smtp', change));
    await recordAct(tx, actor, { action: 'mail-server.save', changes: [serverDocuments.change(SOLE, server)] });
    return server;
  });
}

export async function sendEmail(
  db: Reader,
  id: string,
  notice: Notice,
  text: string = noticeText(notice),
): Promise<void> {
  const { host, port, security, from, username } = required(await mailServer(db), 'The mail server');
  const { createTransport } = await import('nodemailer');
  await createTransport({
    host,
    port,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    auth: username ? { user: username, pass: await readSecret(db, 'smtp') } : undefined,
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  }).sendMail({
    from,
    to: notice.to,
    subject: notice.title,
    text,
    messageId: `<${id}@${from.split('@')[1]}>`,
  });
}
