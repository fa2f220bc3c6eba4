import { createRemoteJWKSet, decodeProtectedHeader, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { z } from 'zod';
import type { Provider } from './single-sign-on';

const discoverySchema = z.object({ jwks_uri: z.url() });

/** Fetched at every sign-in, so a key that the provider has withdrawn stops counting at once. */
async function publishedKeys(issuer: string): Promise<JWTVerifyGetKey> {
  const address = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  const answer = await fetch(address, { signal: AbortSignal.timeout(10_000) });
  if (!answer.ok) throw new Error(`${address} answered ${answer.status}`);
  return createRemoteJWKSet(new URL(discoverySchema.parse(await answer.json()).jwks_uri));
}

/** The token's claims, if the provider signed it. Auth.js checks its issuer and nonce, but relies on TLS for the rest. */
export async function signedClaims(
  { issuer, clientId, clientSecret }: Pick<Provider, 'issuer' | 'clientId' | 'clientSecret'>,
  token: string,
): Promise<JWTPayload> {
  const key: JWTVerifyGetKey = decodeProtectedHeader(token).alg?.startsWith('HS')
    ? () => Buffer.from(clientSecret)
    : await publishedKeys(issuer);
  return (await jwtVerify(token, key, { audience: clientId, clockTolerance: 60 })).payload;
}
