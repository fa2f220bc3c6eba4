import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

const EVENT_FILE = /\.(json|ndjson|jsonl|gz)$/i;

/** The path itself, or a folder's event files at any depth. */
export async function eventFilesAt(path: string): Promise<string[]> {
  if (path === '-' || !(await stat(path)).isDirectory()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => !entry.isDirectory() && EVENT_FILE.test(entry.name) && !entry.name.startsWith('.'))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

/** At least `length` of the stream's first bytes, and the whole stream again. A fault comes with the latter. */
export async function peek(
  chunks: AsyncIterable<Buffer>,
  length: number,
): Promise<[head: Buffer, whole: AsyncIterable<Buffer>]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  let fault: unknown;
  while (head.length < length) {
    const next = await iterator.next().catch((error) => {
      fault = error;
    });
    if (!next || next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): AsyncGenerator<Buffer> {
    yield head;
    if (fault) throw fault;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [head, whole()];
}

async function* transcode(chunks: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** Unpacks gzip and turns UTF-16, which Windows tools write, into UTF-8. It goes by the content, not the name. */
async function* plainBytes(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const [head, whole] = await peek(chunks, 3);
  const encoding = getBOMEncoding(head);
  if (head.toString('hex', 0, 2) === '1f8b')
    yield* plainBytes(pipeline(Readable.from(whole), createGunzip(), () => undefined));
  else if (encoding && encoding !== 'utf-8') yield* transcode(whole, encoding);
  // UTF-8 is not decoded here: events are kept byte for byte.
  else for await (const chunk of whole) yield chunk === head && encoding ? chunk.subarray(3) : chunk;
}

export function readEventFile(path: string): AsyncIterable<Buffer> {
  return plainBytes(path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1024 * 1024 }));
}
