import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

/** The first byte of a packed event names its format. */
const BROTLI = Buffer.of(1);
const FAST = { chunkSize: 4000, params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

export function pack(bytes: Uint8Array): Buffer {
  return Buffer.concat([BROTLI, brotliCompressSync(bytes, bytes.length > 2 ** 16 ? { params: FAST.params } : FAST)]);
}

export function unpack(packed: Buffer): Buffer {
  if (packed[0] !== BROTLI[0]) throw new Error('a stored event is damaged: run `nachweis verify`');
  return brotliDecompressSync(packed.subarray(1), { maxOutputLength: 2 ** 26 });
}

/** A parameter that the connection packs, so that this happens on the writer's thread where there is one. */
export interface Unpacked {
  toPack: Uint8Array;
}

export const isUnpacked = (value: unknown): value is Unpacked =>
  typeof value === 'object' && value !== null && 'toPack' in value;

export function withPacked(parameters: unknown[]): unknown[] {
  return parameters.some(isUnpacked) ? parameters.map((one) => (isUnpacked(one) ? pack(one.toPack) : one)) : parameters;
}
