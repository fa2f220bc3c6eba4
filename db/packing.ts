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
