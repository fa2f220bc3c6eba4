/**
 * Gives large bytes' memory back at the next quick collection, where it would otherwise wait for a full one. Every view
 * of the same memory is then empty.
 */
export function discard({ buffer }: Uint8Array): void {
  // Small buffers share their memory with strangers.
  if (buffer.byteLength > 2 ** 19) structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
