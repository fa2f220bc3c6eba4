import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import type { Encoding } from './encodings';
import { HttpError } from './http-error';

/** An umlaut, an accent or a curly quote in UTF-8. Windows-1252 takes any bytes, and would garble these. */
const UTF8_LETTER = /(\xc3|\xe2\x80)[\x80-\xbf]/;

/** A byte order mark outranks the choice. Without either, what is not UTF-8 is read as Excel writes it. */
export function decodeText(bytes: Buffer, chosen?: Encoding): { text: string; encoding: Encoding } {
  const stated = getBOMEncoding(bytes) ?? chosen;
  const encoding = stated ?? (isUtf8(bytes) || UTF8_LETTER.test(bytes.toString('latin1')) ? 'utf-8' : 'windows-1252');
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), encoding };
  } catch {
    throw new HttpError(400, 'refusal.import-encoding', { encoding: encoding.toUpperCase() });
  }
}
