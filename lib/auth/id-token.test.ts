import { once } from 'node:events';
import { createServer } from 'node:http';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import Provider from 'oidc-provider';
import { expect, onTestFinished, test } from 'vitest';
import { signedClaims } from './id-token';

test('an ID token counts only if the provider signed it for this client', async () => {
  const [own, foreign] = [await generateKeyPair('RS256', { extractable: true }), await generateKeyPair('RS256')];
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  server.on('request', new Provider(issuer, { jwks: { keys: [await exportJWK(own.privateKey)] } }).callback());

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
