import { createHmac } from 'node:crypto';
import { whyUnanswered } from '@/lib/base/outbound';
import { isWebPage, WEB_PAGE } from '@/lib/base/web-page';
import { basicAuthOf } from '@/lib/emit/proxy';
import type { Hook } from './channels';
import { type Notice, noticeText } from './notice';

export const SEND_TIMEOUT_MS = 10_000;

/** Slack reads these three as markup, and `<!channel>` in a job's name would call everyone. */
const forSlack = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Signed as the Standard Webhooks specification says. The id stays the same across retries. */
export async function postWebhook({ url, secret }: Hook, slack: boolean, id: string, notice: Notice): Promise<void> {
  const { title, findings, more } = notice;
  const body = JSON.stringify(
    slack
      ? { text: forSlack(noticeText(notice)), mrkdwn: false }
      : { type: notice.caseId ? 'case.due' : 'findings.opened', title, findings, more },
  );
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac('sha256', Buffer.from(secret.replace('whsec_', ''), 'base64'))
    .update(`${id}.${timestamp}.${body}`)
    .digest('base64');
  // `fetch` refuses credentials in an address.
  const authorization = basicAuthOf(new URL(url));
  const address = Object.assign(new URL(url), { username: '', password: '' });
  const response = await fetch(address, {
    method: 'POST',
    headers: {
      ...(authorization && { authorization }),
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,${signature}`,
    },
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  }).catch((error: Error) => Promise.reject(new Error(`No answer (${whyUnanswered(error, address)})`)));
  const reader = response.body?.getReader();
  const start = Buffer.from((await reader?.read())?.value ?? []).toString();
  await reader?.cancel();
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  if (isWebPage(response, start)) throw new Error(WEB_PAGE);
}
