import { X509Certificate } from 'node:crypto';
import { readValue } from '@/db/queries/installation';
import type { Reader } from '@/db/store';

/** The public half of the signing key. Null until the first PDF has been signed. */
export async function signingCertificate(db: Reader): Promise<{ fingerprint: string; pem: string } | null> {
  const stored = await readValue(db, 'signing-key');
  if (!stored) return null;
  const pem: string = JSON.parse(stored).certificate;
  return { fingerprint: new X509Certificate(pem).fingerprint256, pem };
}
