import { z } from 'zod';
import { digest } from '@/lib/base/digest';
import { whyUnanswered } from '@/lib/base/outbound';
import { SEND_TIMEOUT_MS } from './webhook';

export const oauthSchema = z.strictObject({
  tokenUrl: z
    .url({ protocol: /^https$/, error: 'invalid.token-url' })
    .max(2000)
    .refine((url) => !/[@?]/.test(url), 'invalid.credentials')
    .refine((url) => !/[{}]/.test(url), 'invalid.token-url'),
  clientId: z.string().trim().min(1).max(500),
  scope: z.string().trim().min(1).max(1000),
});
type OAuth = z.infer<typeof oauthSchema>;

const grantSchema = z.object({ access_token: z.string().min(1), expires_in: z.coerce.number().catch(0) });
const refusalSchema = z.object({ error: z.string(), error_description: z.string().optional() });

const MARGIN_MS = 5 * 60_000;

let held: { settings: string; token: string; until: number } | undefined;

async function requestToken(
  { tokenUrl, clientId, scope }: OAuth,
  secret: string,
): Promise<z.infer<typeof grantSchema>> {
  const failure = (cause: string): Error => new Error(`No token from ${new URL(tokenUrl).host}: ${cause}`);
  const response = await fetch(tokenUrl, {
    method: 'POST',
    body: new URLSearchParams({ grant_type: 'client_credentials', client_id: clientId, client_secret: secret, scope }),
    // The secret would go along.
    redirect: 'manual',
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  }).catch((error: Error) => Promise.reject(failure(whyUnanswered(error, tokenUrl))));
  const answer: unknown = await response.json().catch(() => null);
  const grant = grantSchema.safeParse(answer).data;
  if (response.ok && grant) return grant;
  const refusal = refusalSchema.safeParse(answer).data;
  const cause = refusal?.error_description ?? refusal?.error ?? `HTTP ${response.status}`;
  throw failure(cause.replaceAll(secret, '…').replace(/[\r\n].*/s, ''));
}

/** By the client credentials grant. A token is used until shortly before it ends. */
export async function accessToken(oauth: OAuth, secret: string): Promise<string> {
  const settings = digest(oauth.tokenUrl, oauth.clientId, oauth.scope, secret);
  if (held?.settings === settings && Date.now() < held.until) return held.token;
  const { access_token: token, expires_in: seconds } = await requestToken(oauth, secret);
  held = { settings, token, until: Date.now() + seconds * 1000 - MARGIN_MS };
  return token;
}

/** A token lacks the permissions that were granted after it was issued. */
export function dropAccessToken(): void {
  held = undefined;
}
