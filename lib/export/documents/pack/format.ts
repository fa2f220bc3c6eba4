import { unzipSync, zipSync } from 'fflate';
import { z } from 'zod';
import { sortBy } from '@/lib/base/collections';
import { consistencySchema, inclusionSchema } from '@/lib/evidence/proofs';

// An audit pack is a stored format: add to it, never change it.

export const PACK = {
  pdf: 'record.pdf',
  proofs: 'proofs.json',
  certificate: 'certificate.pem',
  attachment: (id: string, name: string): string => `attachments/${id}-${name.replace(/[^\w.-]+/g, '_')}`,
  entry: (index: number): string => `entries/${index}.json`,
};
/** The names of a PDF's attachments. The manifest gives the SHA-256 of every other file in its pack. */
export const ATTACHED = { record: 'record.json', checkpoint: 'checkpoint.json', manifest: 'manifest.json' };

export const proofsSchema = z.object({ entries: z.array(inclusionSchema), earlier: z.array(consistencySchema) });
export type Proofs = z.infer<typeof proofsSchema>;

/** Always the same bytes for the same files, so that a change to the archive itself shows too. */
export function zipOf(files: Record<string, Uint8Array>): Buffer {
  const ordered = Object.fromEntries(sortBy(Object.entries(files), ([name]) => name));
  return Buffer.from(zipSync(ordered, { level: 0, mtime: new Date(2000, 0, 1) }));
}

/** Null unless these are the very bytes that `zipOf` writes. Nothing is ever inflated. */
export function filesOf(zip: Buffer): Record<string, Uint8Array> | null {
  try {
    let left = zip.length;
    const files = unzipSync(zip, {
      filter({ compression, size }) {
        left -= size + 30;
        if (compression !== 0 || left < 0) throw new Error('not a pack');
        return true;
      },
    });
    return zipOf(files).equals(zip) ? files : null;
  } catch {
    return null;
  }
}
