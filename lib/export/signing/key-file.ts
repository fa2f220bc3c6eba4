import { createPrivateKey, KeyObject, randomBytes, verify, webcrypto, X509Certificate } from 'node:crypto';
import type { Signer } from '@libpdf/core';
import { z } from 'zod';
import { pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { DAY_MS } from '@/lib/base/time';
import { certificatesIn, chainOf } from './certificate';

export const keyFileSchema = z.strictObject({
  content: z.base64().nullish().describe('A PKCS#12 file, or a PEM file with the key, the certificate and its chain'),
  password: z.string().nullish(),
});
export interface KeyFile {
  content: string;
  password?: string | null;
}

const RSA = { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' };
const CURVES: Record<string, string> = { prime256v1: 'P-256', secp384r1: 'P-384', secp521r1: 'P-521' };
const VALID_DAYS = 20 * 365;

/** A self-made certificate proves integrity, not identity. */
export async function makeKeyFile(): Promise<KeyFile> {
  await import('reflect-metadata');
  const { BasicConstraintsExtension, KeyUsageFlags, KeyUsagesExtension, X509CertificateGenerator } = await import(
    '@peculiar/x509'
  );
  const keys = await webcrypto.subtle.generateKey(
    { ...RSA, modulusLength: 3072, publicExponent: new Uint8Array([1, 0, 1]) },
    true,
    ['sign', 'verify'],
  );
  const certificate = await X509CertificateGenerator.createSelfSigned({
    serialNumber: `01${randomBytes(15).toString('hex')}`,
    name: `CN=Nachweis installation ${randomBytes(4).toString('hex')}`,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
    signingAlgorithm: RSA,
    keys: keys as CryptoKeyPair,
    extensions: [
      new BasicConstraintsExtension(false, undefined, true),
      new KeyUsagesExtension(KeyUsageFlags.digitalSignature | KeyUsageFlags.nonRepudiation, true),
    ],
  });
  const privateKey = KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' });
  return { content: btoa(`${privateKey}${certificate.toString('pem')}`) };
}

async function pemSigner(pem: string, password: string): Promise<Signer> {
  if (!pem.includes('PRIVATE KEY')) throw new Error('it holds no private key');
  const key = createPrivateKey({ key: pem, passphrase: password });
  const certificates = certificatesIn(pem);
  const own = certificates.find((one) => one.checkPrivateKey(key));
  if (!own) throw new Error('it holds no certificate for its key');
  const namedCurve = CURVES[key.asymmetricKeyDetails?.namedCurve ?? ''];
  if (!namedCurve && key.asymmetricKeyType !== 'rsa')
    throw new Error('the key is neither RSA nor ECDSA on a NIST curve');
  const imported = await webcrypto.subtle.importKey(
    'pkcs8',
    key.export({ type: 'pkcs8', format: 'der' }),
    namedCurve ? { name: 'ECDSA', namedCurve } : RSA,
    false,
    ['sign'],
  );
  const chain = pluck(chainOf(own, certificates).slice(1), 'raw');
  const { CryptoKeySigner } = await import('@libpdf/core');
  return new CryptoKeySigner(
    imported as CryptoKey,
    own.raw,
    namedCurve ? 'EC' : 'RSA',
    namedCurve ? 'ECDSA' : 'RSASSA-PKCS1-v1_5',
    chain,
  );
}

/** Opens the file, and tries a signature against its certificate. */
export async function openKeyFile({ content, password }: KeyFile): Promise<Signer> {
  const { P12Signer } = await import('@libpdf/core');
  const bytes = Buffer.from(content, 'base64');
  try {
    const signer = await (bytes.includes('-----BEGIN')
      ? pemSigner(bytes.toString(), password ?? '')
      : P12Signer.create(new Uint8Array(bytes), password ?? ''));
    const { publicKey } = new X509Certificate(signer.certificate);
    if (!verify('sha256', bytes, publicKey, await signer.sign(bytes, 'SHA-256')))
      throw new Error('its key does not fit its first certificate');
    return signer;
  } catch (error) {
    throw new HttpError(400, 'refusal.key-file', { cause: (error as Error).message });
  }
}
