import { X509Certificate } from 'node:crypto';
import type { Signer } from '@libpdf/core';
import type { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError, InvalidInput } from '@/lib/base/http-error';
import { readSecret, writeSecret } from '@/lib/base/secrets';
import { isoDate } from '@/lib/base/time';
import { type Actor, recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { message } from '@/lib/language/translate';
import { type AuthorityAccess, authorityAccess } from './authority';
import { type Certificate, certificateSchema, describeCertificate } from './certificate';
import { type KeyFile, type keyFileSchema, makeKeyFile, openKeyFile } from './key-file';

export interface SigningKey {
  signer: Signer;
  certificate: Certificate;
  /** For time stamps. */
  authority: AuthorityAccess | null;
}

const certificateDocuments = collection('signing-certificate', certificateSchema);

/** Newest first. */
export async function listCertificates(db: Reader): Promise<Certificate[]> {
  return (await certificateDocuments.all(db)).map(({ body }) => body).reverse();
}

function certificateOf(signer: Signer): Certificate {
  const certificate = new X509Certificate(signer.certificate);
  const from = Date.parse(certificate.validFrom);
  const to = Date.parse(certificate.validTo);
  if (Date.now() < from || Date.now() > to)
    throw new HttpError(409, 'refusal.certificate-dates', { from: isoDate(from), to: isoDate(to) });
  return describeCertificate(certificate);
}

async function adopt(store: Store, actor: Actor, file: KeyFile, replacing: boolean): Promise<Certificate> {
  const certificate = certificateOf(await openKeyFile(file));
  await store.transaction(async (tx) => {
    if (!replacing && (await readSecret(tx, 'signing-key'))) return;
    await writeSecret(tx, 'signing-key', JSON.stringify(file));
    const changes = [certificateDocuments.change(digest(certificate.fingerprint), certificate)];
    await recordAct(tx, actor, { action: 'signing.key', changes });
  });
  return certificate;
}

/** The old private key is dropped. Old exports carry their own certificate, so they still verify. */
export async function rotateKey(
  store: Store,
  actor: Actor,
  { content, password }: z.infer<typeof keyFileSchema>,
): Promise<Certificate> {
  // Only a request that names no file at all asks for a self-made key.
  if (content === '' || (!content && password))
    throw new InvalidInput([{ field: 'content', reason: message('refusal.key-file-empty') }]);
  return adopt(store, actor, content ? { content, password } : await makeKeyFile(), true);
}

/** The key in use. An installation makes its own on first use. */
export async function signingKey(store: Store): Promise<SigningKey> {
  if (!(await readSecret(store, 'signing-key'))) await adopt(store, SYSTEM, await makeKeyFile(), false);
  const signer = await openKeyFile(JSON.parse(required(await readSecret(store, 'signing-key'), 'the signing key')));
  return { signer, certificate: certificateOf(signer), authority: await authorityAccess(store) };
}
