import type SMTPConnection from 'nodemailer/lib/smtp-connection';
import type SMTPTransport from 'nodemailer/lib/smtp-transport';
import type { Reader } from '@/db/store';
import { required } from '@/lib/base/collections';
import { readSecret } from '@/lib/base/secrets';
import { proxyFor } from '@/lib/emit/proxy';
import { accessToken, dropAccessToken } from './access-token';
import { type MailServer, mailServer } from './mail-server';
import { type Notice, noticeText } from './notice';
import { SEND_TIMEOUT_MS } from './webhook';

const GO_ON = 334;
const SIGNED_IN = 235;

/** In two steps, as Microsoft documents it. Nodemailer's one step makes a line longer than SMTP allows for a command. */
function signInWith(user: string, token: string): SMTPConnection.CustomAuthenticationHandlers {
  return {
    async XOAUTH2({ sendCommand }) {
      // Its own `status` misses a code with nothing after it.
      const say = async (line: string): Promise<number> => Number((await sendCommand(line)).response.slice(0, 3));
      let status = await say('AUTH XOAUTH2');
      if (status === GO_ON)
        status = await say(Buffer.from(`user=${user}\x01auth=Bearer ${token}\x01\x01`).toString('base64'));
      // Some servers refuse with a further challenge.
      if (status === GO_ON) status = await say('');
      if (status !== SIGNED_IN) throw new Error('Invalid login');
      return true;
    },
  };
}

async function credentialsFor(db: Reader, { from, username, oauth }: MailServer): Promise<SMTPTransport.Options> {
  if (!oauth) return username ? { auth: { user: username, pass: await readSecret(db, 'smtp') } } : {};
  const user = username || from;
  const token = await accessToken(oauth, required(await readSecret(db, 'smtp'), 'The client secret'));
  return { auth: { type: 'OAuth2', user }, customAuth: signInWith(user, token) };
}

function proxyOf({ host, port, viaProxy }: MailServer): string | undefined {
  return viaProxy ? proxyFor(new URL(`https://${host.includes(':') ? `[${host}]` : host}:${port}`))?.href : undefined;
}

export async function sendEmail(
  db: Reader,
  id: string,
  notice: Notice,
  text: string = noticeText(notice),
): Promise<void> {
  const server = required(await mailServer(db), 'The mail server');
  const { host, port, security, from } = server;
  const { createTransport } = await import('nodemailer');
  const options: SMTPTransport.Options & { proxy?: string } = {
    host,
    port,
    proxy: proxyOf(server),
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    ...(await credentialsFor(db, server)),
    connectionTimeout: SEND_TIMEOUT_MS,
    greetingTimeout: SEND_TIMEOUT_MS,
    socketTimeout: SEND_TIMEOUT_MS,
  };
  try {
    const messageId = `<${id}@${from.split('@')[1]}>`;
    await createTransport(options).sendMail({ from, to: notice.to, subject: notice.title, text, messageId });
  } catch (error) {
    if ((error as { code?: string }).code === 'EAUTH') dropAccessToken();
    throw error;
  }
}
