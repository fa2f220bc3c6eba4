import { X509Certificate } from 'node:crypto';
import { z } from 'zod';
import { pluck } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';

export const certificateSchema = z.object({
  subject: z.string(),
  issuer: z.string(),
  validTo: z.string(),
  selfSigned: z.boolean(),
  fingerprint: z.string(),
  pem: z.string(),
});
export type Certificate = z.infer<typeof certificateSchema>;

export function describeCertificate(certificate: X509Certificate): Certificate {
  const subject = String(certificate.subject).replaceAll('\n', ', ');
  const issuer = String(certificate.issuer).replaceAll('\n', ', ');
  return {
    subject,
    issuer,
    validTo: isoTime(Date.parse(certificate.validTo)),
    selfSigned: subject === issuer,
    fingerprint: certificate.fingerprint256,
    pem: certificate.toString(),
  };
}

export function certificatesIn(pem: string): X509Certificate[] {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
  return blocks.map((block) => new X509Certificate(block));
}

/** The certificate, then each issuer that `others` hold, as far as the signatures bear that out. */
export function chainOf(certificate: X509Certificate, others: X509Certificate[]): X509Certificate[] {
  const rest = others.filter((one) => one.fingerprint256 !== certificate.fingerprint256);
  const issuer = rest.find((one) => one.ca && certificate.checkIssued(one) && certificate.verify(one.publicKey));
  return [certificate, ...(issuer ? chainOf(issuer, rest) : [])];
}

/** Its digits alone, from any way of writing it: with "SHA-256" in front, as OpenSSL prints it, or over two lines. */
export function plainFingerprint(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s:=.\u2010-\u2015-]/g, '')
    .replace(/^sha256(fingerprint)?/, '');
}

/** `trust` is PEM certificates or a SHA-256 fingerprint: the signer's own, or an issuer's. */
export function isTrusted(signer: X509Certificate, embedded: X509Certificate[], trust: string): boolean {
  const pinned = certificatesIn(trust);
  const wanted = pinned.length > 0 ? pluck(pinned, 'fingerprint256') : [trust];
  return chainOf(signer, [...pinned, ...embedded]).some((one) =>
    wanted.map(plainFingerprint).includes(plainFingerprint(one.fingerprint256)),
  );
}
