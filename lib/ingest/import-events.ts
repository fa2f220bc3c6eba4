import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { type Piece, splitFile } from '@/lib/openlineage/split-file';
import { ingest, type Outcome } from './ingest';
import { IMPORTED } from './sources';

const STEP_EVENTS = 250;
const STEP_BYTES = 4 * 1024 * 1024;

/** Lets a server in another process take the write lock between two of our commits. */
export function giveWay(): Promise<void> {
  return sleep(3);
}

/** A file that breaks off, such as a cut gzip, still gives the events before the break. */
export async function* piecesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<Piece> {
  let fault: Error | undefined;
  async function* readable(): AsyncGenerator<Buffer> {
    try {
      yield* chunks;
    } catch (error) {
      fault = error as Error;
    }
  }
  let line = 1;
  for await (const piece of splitFile(readable())) {
    line = piece.line;
    yield piece;
  }
  if (fault) yield { line, refusal: new HttpError(400, 'refusal.unreadable', { cause: fault.message }) };
}

/** Streams a file's events through the one write path, and says what became of each line. */
export async function* importEvents(
  store: Store,
  chunks: AsyncIterable<Buffer>,
  environment: string,
): AsyncGenerator<{ line: number; outcome: Outcome }> {
  const sender = { id: IMPORTED, namespaces: null, environment };
  let step: Piece[] = [];
  let bytes = 0;
  async function* commit(): AsyncGenerator<{ line: number; outcome: Outcome }> {
    const outcomes = await ingest(
      store,
      step.map((piece) => ({ sender, content: 'bytes' in piece ? piece.bytes : piece.refusal })),
    );
    yield* step.map(({ line }, index) => ({ line, outcome: required(outcomes[index], 'outcome') }));
    step = [];
    bytes = 0;
    await giveWay();
  }
  for await (const piece of piecesOf(chunks)) {
    bytes += 'bytes' in piece ? piece.bytes.length : 0;
    if (step.push(piece) >= STEP_EVENTS || bytes >= STEP_BYTES) yield* commit();
  }
  if (step.length > 0) yield* commit();
}
