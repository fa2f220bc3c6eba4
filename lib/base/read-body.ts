import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { HttpError } from './http-error';

export interface Upload {
  header(name: string): string | null | undefined;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** A sender that hangs up is no fault of the server's. */
async function* chunksOf(body: Upload['body']): AsyncGenerator<Uint8Array> {
  try {
    yield* body;
  } catch {
    throw new HttpError(400, 'refusal.hung-up');
  }
}

/** The body, unpacked. `limit` holds before and after unpacking. `hold` is told of every byte kept in memory, and may refuse it. */
export async function readBody(
  { header, body }: Upload,
  limit: number,
  hold?: (bytes: number) => void,
): Promise<Buffer> {
  const tooLarge = (): HttpError => new HttpError(413, 'refusal.body-too-large', { limit: limit / 2 ** 20 });
  const encoding = (header('content-encoding') || 'identity').trim().toLowerCase();
  if (!['identity', 'gzip', 'x-gzip'].includes(encoding)) throw new HttpError(415, 'refusal.encoding', { encoding });
  const announced = Number(header('content-length'));
  if (announced > limit) throw tooLarge();

  // Chunks that were kept until the end would outlive the quick collections, and double what a batch leaves behind.
  let room = Buffer.allocUnsafe(announced || 0);
  let length = 0;
  for await (const chunk of chunksOf(body)) {
    const needed = length + chunk.length;
    if (needed > limit) throw tooLarge();
    hold?.(chunk.length);
    if (needed > room.length) room = Buffer.concat([room.subarray(0, length)], Math.min(limit, 2 * needed));
    room.set(chunk, length);
    length = needed;
  }
  const sent = room.subarray(0, length);
  if (encoding === 'identity') return sent;
  const unpacked = await promisify(gunzip)(sent, { maxOutputLength: limit }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE'
      ? tooLarge()
      : new HttpError(400, 'refusal.gzip', { cause: error.message });
  });
  hold?.(unpacked.length);
  return unpacked;
}
