import { setTimeout as sleep } from 'node:timers/promises';
import { whyUnanswered } from '@/lib/base/outbound';
import { isWebPage, WEB_PAGE } from '@/lib/base/web-page';
import { maskSecrets } from '@/lib/openlineage/mask';

function hintFor(status: number): string {
  if (status >= 300 && status < 400) return 'It redirects, perhaps to a sign-in page, and redirects are not followed. ';
  return status === 401 || status === 403 ? 'The credentials were refused. ' : '';
}

export class HttpFault extends Error {
  readonly status: number;

  constructor(status: number, body: string) {
    super(`${hintFor(status)}HTTP ${status}: ${maskSecrets(body).replace(/\s+/g, ' ').slice(0, 300)}`);
    this.status = status;
  }
}

const TIMEOUT_MS = 30_000;
const THROTTLED_TRIES = 4;

/** One call to an outside system. It waits briefly when throttled, and follows no redirect: the credentials would go along. */
export async function call(
  url: string,
  method: string,
  headers: Record<string, string>,
  body?: unknown,
): Promise<{ status: number; text: string }> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, {
      method,
      headers: { 'content-type': 'application/json', accept: 'application/json', 'user-agent': 'nachweis', ...headers },
      body: Buffer.isBuffer(body) ? new Uint8Array(body) : JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch((error: Error) =>
      Promise.reject(new Error(`${new URL(url).host} does not answer (${whyUnanswered(error, url)}).`)),
    );
    const text = await response.text();
    if (response.ok && isWebPage(response, text)) throw new Error(WEB_PAGE);
    if (response.ok) return { status: response.status, text };
    if (response.status !== 429 || attempt === THROTTLED_TRIES)
      throw new HttpFault(response.status, isWebPage(response, text) ? WEB_PAGE : text);
    await sleep(Math.min(5, Number(response.headers.get('retry-after') ?? attempt) || 0) * 1000);
  }
}

export const bearer = (token: string | undefined): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

const POLL_FAULTS = 3;

/** Asks after a statement until it has ended. If that is given up, it is cancelled, or it would go on costing money. */
export async function awaitStatement<Answer>(
  signal: AbortSignal,
  { ask, cancel }: { ask(): Promise<Answer | null>; cancel(): Promise<unknown> },
): Promise<Answer> {
  for (let wait = 100, faults = 0; ; wait = Math.min(2 * wait, 5000)) {
    try {
      await sleep(wait, null, { signal });
      const answer = await ask();
      if (answer) return answer;
      faults = 0;
    } catch (error) {
      const hasEnded = error instanceof HttpFault && [408, 422].includes(error.status);
      const mayPass = error instanceof HttpFault ? error.status === 429 || error.status >= 500 : !signal.aborted;
      if (mayPass && ++faults < POLL_FAULTS) continue;
      if (!hasEnded) await cancel().catch(() => undefined);
      throw signal.aborted ? new Error('The statement took too long, and was cancelled.') : error;
    }
  }
}
