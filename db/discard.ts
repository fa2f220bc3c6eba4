/**
 * Gives the bytes' memory back at the next quick collection, where it would otherwise wait for a full one. Every view of
 * the same memory is then empty.
 */
export function discard({ buffer, length }: Uint8Array): void {
  // A part of a small buffer may share its memory with strangers.
  if (length === buffer.byteLength || buffer.byteLength > 2 ** 19)
    structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
