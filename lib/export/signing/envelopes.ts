import { sha256 } from '@/lib/base/digest';

// Where a JSON or XLSX export carries its signature. These are stored formats: add to them, never change them.

/** A file is its `content` with the signature put in, and nothing else: `unwrap` undoes `wrap` exactly. */
export interface Envelope {
  wrap(content: Buffer, signature: string): Buffer;
  /** Null if the file carries no signature. */
  unwrap(file: Buffer): { content: Buffer; signature: string } | null;
  /** JSON with the `checkpoint` as a field. */
  checkpointIn(content: Buffer): Buffer;
}

export const signedText = (content: Buffer): Buffer => Buffer.from(`nachweis export\n${sha256(content)}\n`);

/** Enough for the hex of a signature by the longest RSA key. */
const TAIL = 5000;
const JSON_END = '\n}';

/** The last field of the document. */
export const jsonEnvelope: Envelope = {
  wrap: (content, signature) =>
    Buffer.concat([content.subarray(0, -JSON_END.length), Buffer.from(`,\n  "signature": "${signature}"${JSON_END}`)]),
  unwrap(file) {
    const [field, signature] =
      /,\n {2}"signature": "((?:[0-9a-f]{2})+)"\n\}$/.exec(file.subarray(-TAIL).toString('latin1')) ?? [];
    if (!field || !signature) return null;
    return { content: Buffer.concat([file.subarray(0, -field.length), Buffer.from(JSON_END)]), signature };
  },
  checkpointIn: (content) => content,
};

const END_RECORD = { mark: 'PK\x05\x06', length: 22 };

/** An archive ends with the length of its comment, and the comment. Null for what does not. */
function commentOf(zip: Buffer): Buffer | null {
  for (let at = zip.length - END_RECORD.length; at >= Math.max(0, zip.length - END_RECORD.length - 0xffff); at--) {
    const start = at + END_RECORD.length;
    if (zip.toString('latin1', at, at + 4) === END_RECORD.mark && zip.readUInt16LE(start - 2) === zip.length - start)
      return zip.subarray(start);
  }
  return null;
}

export function withComment(zip: Buffer, comment: Buffer): Buffer {
  const length = Buffer.alloc(2);
  length.writeUInt16LE(comment.length);
  return Buffer.concat([zip.subarray(0, -2 - (commentOf(zip)?.length ?? 0)), length, comment]);
}

const NONE = Buffer.alloc(0);

/** The archive's comment, which spreadsheet programs pass over, holds a small JSON document signed in the same place. */
export const workbookEnvelope: Envelope = {
  wrap: (content, signature) => withComment(content, jsonEnvelope.wrap(commentOf(content) ?? NONE, signature)),
  unwrap(file) {
    const inner = jsonEnvelope.unwrap(commentOf(file) ?? NONE);
    return inner && { content: withComment(file, inner.content), signature: inner.signature };
  },
  checkpointIn: (content) => commentOf(content) ?? NONE,
};
