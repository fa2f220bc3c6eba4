import { setTimeout as sleep } from 'node:timers/promises';
import { maskSecrets } from '@/lib/openlineage/mask';

export class HttpFault extends Error {
  readonly status: number;

  constructor(status: number, body: string) {
    const hint = status === 401 || status === 403 ? 'The credentials were refused. ' : '';
    super(`${hint}HTTP ${status}: ${maskSecrets(body).replace(/\s+/g, ' ').slice(0, 300)}`);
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
    }).catch((error: Error & { cause?: { code?: string } }) =>
      Promise.reject(new Error(`${new URL(url).host} does not answer (${error.cause?.code ?? error.name}).`)),
    );
    const text = await response.text();
    if (response.ok) return { status: response.status, text };
    if (response.status !== 429 || attempt === THROTTLED_TRIES) throw new HttpFault(response.status, text);
    await sleep(Math.min(5, Number(response.headers.get('retry-after') ?? attempt) || 0) * 1000);
  }
}

export const bearer = (token: string | undefined): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};
