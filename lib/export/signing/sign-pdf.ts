import { HttpTimestampAuthority, PDF } from '@libpdf/core';
import { HttpError } from '@/lib/base/http-error';
import { whyUnanswered } from '@/lib/base/outbound';
import { readSignature } from '../verifying/signature';
import type { AuthorityAccess } from './authority';
import type { Checkpoint } from './checkpoint';
import type { SigningKey } from './signing-key';

/** All that makes a PDF checkable. */
export interface Seal {
  key: SigningKey;
  checkpoint: Checkpoint;
  /** JSON files to embed, by name. */
  attachments: Record<string, unknown>;
}

function clientOf({ url, headers }: AuthorityAccess): HttpTimestampAuthority {
  // The library would say no more than "fetch failed".
  const explain = (error: Error): Promise<never> =>
    Promise.reject(error.name === 'AbortError' ? error : new Error(whyUnanswered(error, url)));
  return new HttpTimestampAuthority(url, { headers, fetch: (...request) => fetch(...request).catch(explain) });
}

/** PAdES over the whole file. It is checked before it leaves, so that a faulty time stamp fails here and not at the auditor's. */
export async function signPdf(
  unsigned: Uint8Array,
  { signer, authority }: SigningKey,
  reason: string,
): Promise<Buffer> {
  const stamp = authority ? { level: 'B-T' as const, timestampAuthority: clientOf(authority) } : {};
  try {
    const pdf = await PDF.load(unsigned);
    const options = { signer, subFilter: 'ETSI.CAdES.detached', reason, estimatedSize: 24_576 } as const;
    const { bytes } = await pdf.sign({ ...options, ...stamp });
    const signed = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (!readSignature(signed).stamp && authority) throw new Error('the authority gave no time stamp');
    return signed;
  } catch (error) {
    throw new HttpError(502, authority ? 'refusal.stamping' : 'refusal.signing', {
      cause: (error as Error).message,
      authority: authority?.url ?? '',
    });
  }
}
