import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { Refusal } from './refusal';

export interface Upload {
  header(name: string): string | null | undefined;
  body: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

/** The body, unpacked. `limit` holds before and after unpacking. `hold` is told of every byte kept in memory, and may refuse it. */
export async function readBody(
  { header, body }: Upload,
  limit: number,
  hold?: (bytes: number) => void,
): Promise<Buffer> {
  const tooLarge = (): Refusal => new Refusal(413, 'refusal.body-too-large', { limit: limit / 2 ** 20 });
  const encoding = (header('content-encoding') || 'identity').trim().toLowerCase();
  if (!['identity', 'gzip', 'x-gzip'].includes(encoding)) throw new Refusal(415, 'refusal.encoding', { encoding });
  if (Number(header('content-length')) > limit) throw tooLarge();

  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body) {
    length += chunk.length;
    if (length > limit) throw tooLarge();
    hold?.(chunk.length);
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks, length);
  if (encoding === 'identity') return sent;
  const unpacked = await promisify(gunzip)(sent, { maxOutputLength: limit }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE'
      ? tooLarge()
      : new Refusal(400, 'refusal.gzip', { cause: error.message });
  });
  hold?.(unpacked.length);
  return unpacked;
}
