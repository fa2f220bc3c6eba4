import { constants, createHash, verify, X509Certificate } from 'node:crypto';
import {
  Certificate,
  ContentInfo,
  IssuerAndSerialNumber,
  RSASSAPSSParams,
  SignedData,
  type SignerInfo,
  TSTInfo,
} from 'pkijs';
import { pluck, required } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { fault } from '@/lib/evidence/verify-entries';
import { describeCertificate } from '../signing/certificate';

export interface PdfSignature {
  signer: X509Certificate;
  certificates: X509Certificate[];
  stamp: { at: string; by: string } | null;
}

const DIGESTS: Record<string, string> = {
  '2.16.840.1.101.3.4.2.1': 'sha256',
  '2.16.840.1.101.3.4.2.2': 'sha384',
  '2.16.840.1.101.3.4.2.3': 'sha512',
};
const OID = {
  data: '1.2.840.113549.1.7.1',
  messageDigest: '1.2.840.113549.1.9.4',
  rsaPss: '1.2.840.113549.1.1.10',
  timeStamp: '1.2.840.113549.1.9.16.2.14',
};
const ALGORITHMS: Record<string, string[]> = { rsa: ['1.2.840.113549.1.1.11'], ec: ['1.2.840.10045.4.3.2'] };

function need(holds: unknown): asserts holds {
  if (!holds) throw fault('verify.signature');
}

const hashOf = (algorithmId: string, parts: Uint8Array[]): Buffer =>
  parts.reduce((hash, part) => hash.update(part), createHash(DIGESTS[algorithmId] ?? '')).digest();

function isSignedBy({ publicKey: key }: X509Certificate, info: SignerInfo, signed: Buffer): boolean {
  const signature = info.signature.valueBlock.valueHexView;
  const { algorithmId, algorithmParams } = info.signatureAlgorithm;
  if (algorithmId !== OID.rsaPss) return verify(DIGESTS[info.digestAlgorithm.algorithmId], signed, key, signature);
  const { hashAlgorithm, saltLength } = new RSASSAPSSParams({ schema: algorithmParams });
  const digest = required(DIGESTS[hashAlgorithm.algorithmId], 'digest');
  return verify(digest, signed, { key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength }, signature);
}

/** Verifies the one signer of a CMS structure over `content`. */
function signerOf(
  { signerInfos: [info, ...others], certificates = [] }: SignedData,
  content: Uint8Array[],
): Omit<PdfSignature, 'stamp'> {
  need(info?.signedAttrs && others.length === 0);
  const held = certificates.filter((one) => one instanceof Certificate);
  const all = held.map((one) => new X509Certificate(Buffer.from(one.toSchema().toBER())));
  const { algorithmId } = info.digestAlgorithm;
  const stated = info.signedAttrs.attributes.find(({ type }) => type === OID.messageDigest)?.values[0].valueBlock
    .valueHexView;
  need(hashOf(algorithmId, content).equals(stated));
  const signed = Buffer.from(info.signedAttrs.encodedValue);
  const { sid } = info;
  const named = (one: Certificate | undefined): boolean =>
    !(sid instanceof IssuerAndSerialNumber) ||
    Boolean(
      one?.serialNumber.isEqual(sid.serialNumber) &&
        Buffer.from(one.issuer.valueBeforeDecode).equals(Buffer.from(sid.issuer.valueBeforeDecode)),
    );
  const signer = all.find((one, index) => named(held[index]) && isSignedBy(one, info, signed));
  need(signer);
  return { signer, certificates: all };
}

function stampOn({ signerInfos: [info] }: SignedData): PdfSignature['stamp'] {
  const [attribute] = info?.unsignedAttrs?.attributes ?? [];
  if (!info || !attribute) return null;
  need(attribute.type === OID.timeStamp);
  const token = new SignedData({ schema: new ContentInfo({ schema: attribute.values[0] }).content });
  const content = new Uint8Array(required(token.encapContentInfo.eContent, 'time stamp').getValue());
  const { messageImprint, genTime } = TSTInfo.fromBER(content);
  const hash = hashOf(messageImprint.hashAlgorithm.algorithmId, [info.signature.valueBlock.valueHexView]);
  need(hash.equals(messageImprint.hashedMessage.valueBlock.valueHexView));
  return { at: isoTime(genTime.getTime()), by: describeCertificate(signerOf(token, [content]).signer).subject };
}

function readCms(hex: string, content: Uint8Array[]): Omit<PdfSignature, 'stamp'> & { cms: SignedData } {
  const bytes = Buffer.from(hex, 'hex');
  const info = ContentInfo.fromBER(bytes);
  const cms = new SignedData({ schema: info.content });
  const { signer, certificates } = signerOf(cms, content);
  // No signature covers the envelope itself, so nothing in it may be other than we write it.
  const [{ version, signatureAlgorithm, digestAlgorithm, sid }] = cms.signerInfos as [
    SignedData['signerInfos'][number],
  ];
  need(cms.version === 1 && version === 1 && sid instanceof IssuerAndSerialNumber);
  need(cms.encapContentInfo.eContentType === OID.data);
  need(pluck(cms.digestAlgorithms, 'algorithmId').join() === digestAlgorithm.algorithmId);
  need(ALGORITHMS[signer.publicKey.asymmetricKeyType ?? '']?.includes(signatureAlgorithm.algorithmId));
  const encoded = Buffer.from(
    new ContentInfo({ contentType: ContentInfo.SIGNED_DATA, content: cms.toSchema() }).toSchema().toBER(),
  );
  need(encoded.toString('hex').toUpperCase().padEnd(hex.length, '0') === hex);
  return { signer, certificates, cms };
}

function orFault<T>(key: 'verify.signature' | 'verify.stamp', read: () => T): T {
  try {
    return read();
  } catch {
    throw fault(key);
  }
}

/** The signature of a PDF, which must cover every byte but its own. Throws a HttpError otherwise. */
export function readSignature(pdf: Buffer): PdfSignature {
  const at = pdf.lastIndexOf('/ByteRange');
  const range = /^\/ByteRange\s*\[\s*0 +(\d+) +(\d+) +(\d+)\s*\]/.exec(pdf.toString('latin1', at, at + 100));
  const [gap, after, length] = range?.slice(1).map(Number) ?? [];
  if (at < 0 || gap === undefined || after === undefined || length === undefined) throw fault('verify.unsigned');
  if (after + length < pdf.length) throw fault('verify.appended', { bytes: pdf.length - after - length });
  const contents = pdf.toString('latin1', gap, after);
  need(after + length === pdf.length && contents.startsWith('<') && contents.endsWith('>'));
  const covered = [pdf.subarray(0, gap), pdf.subarray(after)];
  const { cms, ...signature } = orFault('verify.signature', () => readCms(contents.slice(1, -1), covered));
  return { ...signature, stamp: orFault('verify.stamp', () => stampOn(cms)) };
}
