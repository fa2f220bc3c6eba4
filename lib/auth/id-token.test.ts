import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import Provider from 'oidc-provider';
import { expect, test } from 'vitest';
import { listening } from '@/lib/testing/receivers';
import { signedClaims } from './id-token';

test('an ID token counts only if the provider signed it for this client', async () => {
  const own = await generateKeyPair('RS256', { extractable: true });
  const foreign = await generateKeyPair('RS256');
  const issuer = await listening((request, response) => provider(request, response));
  const provider = new Provider(issuer, { jwks: { keys: [await exportJWK(own.privateKey)] } }).callback();

  const claims = { sub: 'a', aud: 'nachweis' };
  const signed = (alg, key, more = {}) => new SignJWT({ ...claims, ...more }).setProtectedHeader({ alg }).sign(key);
  const check = async (token) => signedClaims({ issuer, clientId: 'nachweis', clientSecret: 'ours' }, await token);
  expect(await check(signed('RS256', own.privateKey))).toEqual(claims);
  expect(await check(signed('HS256', Buffer.from('ours')))).toEqual(claims);
  await expect(check(signed('RS256', foreign.privateKey))).rejects.toThrow('signature verification failed');
  await expect(check(signed('HS256', Buffer.from('theirs')))).rejects.toThrow('signature verification failed');
  await expect(check(new UnsecuredJWT(claims).encode())).rejects.toThrow('alg');
  await expect(check(signed('RS256', own.privateKey, { aud: 'other' }))).rejects.toThrow('aud');
});
