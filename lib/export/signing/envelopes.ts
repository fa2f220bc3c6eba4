import { required } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { takeSealPart, withSealPart } from './seal-part';

// Where an export other than a PDF carries its signature. These are stored formats: add to them, never change them.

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

/** A part that spreadsheet programs pass over holds a small JSON document, which has the signature in the same place. */
export const workbookEnvelope: Envelope = {
  wrap(content, signature) {
    const { workbook, json } = required(takeSealPart(content), 'the seal');
    return withSealPart(workbook, jsonEnvelope.wrap(json, signature));
  },
  unwrap(file) {
    const part = takeSealPart(file);
    const inner = part && jsonEnvelope.unwrap(part.json);
    return inner && { content: withSealPart(part.workbook, inner.content), signature: inner.signature };
  },
  checkpointIn: (content) => required(takeSealPart(content), 'the seal').json,
};

const comment = (name: string, value: string): string => `<!-- nachweis ${name} ${value} -->\n`;

export const withCheckpointComment = (text: string, json: Buffer): Buffer =>
  Buffer.from(`${text}\n${comment('checkpoint', json.toString('base64'))}`);

/** HTML and Markdown end in two comments, which neither shows. */
export const textEnvelope: Envelope = {
  wrap: (content, signature) => Buffer.concat([content, Buffer.from(comment('signature', signature))]),
  unwrap(file) {
    const [line, signature] =
      /<!-- nachweis signature ((?:[0-9a-f]{2})+) -->\n$/.exec(file.subarray(-TAIL).toString('latin1')) ?? [];
    return line && signature ? { content: file.subarray(0, -line.length), signature } : null;
  },
  checkpointIn(content) {
    const last = content.subarray(content.lastIndexOf('<!-- nachweis checkpoint ')).toString('latin1');
    return Buffer.from(last.split(' ')[3] ?? '', 'base64');
  },
};
