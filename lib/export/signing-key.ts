import { SYSTEM } from '@/lib/evidence/acts';
import 'reflect-metadata';
import { createPrivateKey, KeyObject, randomBytes, webcrypto, X509Certificate } from 'node:crypto';
import { BasicConstraintsExtension, KeyUsageFlags, KeyUsagesExtension, X509CertificateGenerator } from '@peculiar/x509';
import { readValue, writeValue } from '@/db/queries/installation';
import type { Store } from '@/db/store';
import { DAY_MS } from '@/lib/base/time';
import { recordAct } from '@/lib/evidence/acts';

const ALGORITHM = {
  name: 'RSASSA-PKCS1-v1_5',
  hash: 'SHA-256',
  modulusLength: 3072,
  publicExponent: new Uint8Array([1, 0, 1]),
};
const VALID_DAYS = 20 * 365;

export interface SigningKey {
  privateKey: CryptoKey;
  certificate: X509Certificate;
}

async function makeKey(): Promise<{ key: string; certificate: string }> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await X509CertificateGenerator.createSelfSigned({
    serialNumber: `01${randomBytes(15).toString('hex')}`,
    name: `CN=Nachweis installation ${randomBytes(4).toString('hex')}`,
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + VALID_DAYS * DAY_MS),
    signingAlgorithm: ALGORITHM,
    keys: keys as CryptoKeyPair,
    extensions: [
      new BasicConstraintsExtension(false, undefined, true),
      new KeyUsagesExtension(KeyUsageFlags.digitalSignature | KeyUsageFlags.nonRepudiation, true),
    ],
  });
  return {
    key: KeyObject.from(keys.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString(),
    certificate: certificate.toString('pem'),
  };
}

async function storeNewKey(store: Store): Promise<string> {
  const made = await makeKey();
  return store.transaction(async (tx) => {
    const raced = await readValue(tx, 'signing-key');
    if (raced) return raced;
    await writeValue(tx, 'signing-key', JSON.stringify(made));
    await recordAct(tx, SYSTEM, { action: 'signing-key.create', detail: { certificate: made.certificate } });
    return JSON.stringify(made);
  });
}

/** The installation's key, made on first use. Its certificate is self-made: it proves integrity, not identity. */
export async function signingKey(store: Store): Promise<SigningKey> {
  const { key, certificate } = JSON.parse((await readValue(store, 'signing-key')) ?? (await storeNewKey(store)));
  const der = createPrivateKey(key).export({ type: 'pkcs8', format: 'der' });
  return {
    privateKey: (await webcrypto.subtle.importKey('pkcs8', der, ALGORITHM, false, ['sign'])) as CryptoKey,
    certificate: new X509Certificate(certificate),
  };
}
