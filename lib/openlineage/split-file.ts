import { HttpError } from '@/lib/base/http-error';
import { eventTooLarge } from './json';
import { LIMITS } from './limits';
import { BYTE, isSpace, scanValue } from './scan-value';

export type Piece = { line: number } & ({ bytes: Buffer } | { refusal: HttpError });

/** A position in a stream, which knows its line and holds only what lies ahead. */
class Window {
  bytes: Buffer = Buffer.alloc(0);
  line = 1;
  column = 0;
  ended = false;
  readonly #chunks: AsyncIterator<Buffer>;

  constructor(chunks: AsyncIterable<Buffer>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** At least doubles what is held, so that scanning a long value again stays linear. */
  async grow(): Promise<boolean> {
    const parts = [this.bytes];
    let added = 0;
    while (!this.ended && added <= this.bytes.length) {
      const { done, value } = await this.#chunks.next();
      if (done) this.ended = true;
      else added += parts[parts.push(value) - 1]?.length ?? 0;
    }
    this.bytes = Buffer.concat(parts);
    return added > 0;
  }

  take(length: number): Buffer {
    const taken = this.bytes.subarray(0, length);
    this.bytes = this.bytes.subarray(length);
    this.column += length;
    for (let at = taken.indexOf(BYTE.newline); at >= 0; at = taken.indexOf(BYTE.newline, at + 1)) {
      this.line++;
      this.column = length - at - 1;
    }
    return taken;
  }

  /** Skips white space and commas, and returns the next byte. */
  async peek(): Promise<number | undefined> {
    do {
      let at = 0;
      while (isSpace(this.bytes[at]) || this.bytes[at] === BYTE.comma) at++;
      this.take(at);
    } while (this.bytes.length === 0 && (await this.grow()));
    return this.bytes[0];
  }

  /** Moves past a broken value: to the next line that opens an object and is indented no deeper. */
  async resume(column: number): Promise<void> {
    const line = this.line;
    while (
      (await this.peek()) !== undefined &&
      !(this.line > line && this.column <= column && this.bytes[0] === BYTE.open)
    ) {
      const end = this.bytes.indexOf(BYTE.newline);
      this.take(end < 0 ? this.bytes.length : end + 1);
    }
  }
}

/** Finds the events in one JSON object, an array, NDJSON or any run of those, in bounded memory. */
export async function* splitFile(chunks: AsyncIterable<Buffer>): AsyncGenerator<Piece> {
  const window = new Window(chunks);
  let arrayLine: number | null = null;
  for (let byte = await window.peek(); byte !== undefined; byte = await window.peek()) {
    const { line, column } = window;
    if (byte === (arrayLine === null ? BYTE.openList : BYTE.closeList)) {
      arrayLine = arrayLine === null ? line : null;
      window.take(1);
      continue;
    }
    let end = byte === BYTE.open ? scanValue(window.bytes, 0).end : null;
    if (arrayLine !== null) end ??= scanValue(window.bytes, 0).end;
    while (end === 'unfinished' && window.bytes.length <= LIMITS.eventBytes && (await window.grow()))
      end = scanValue(window.bytes, 0).end;
    if (typeof end === 'number') {
      yield { line, bytes: window.take(end) };
      continue;
    }
    const tooLarge = end === 'unfinished' && window.bytes.length > LIMITS.eventBytes;
    yield {
      line,
      refusal: tooLarge ? eventTooLarge() : new HttpError(400, end ? 'refusal.cut-off' : 'refusal.not-event'),
    };
    await window.resume(column);
    if (window.ended && window.bytes.length === 0) return;
  }
  if (arrayLine !== null) yield { line: arrayLine, refusal: new HttpError(400, 'refusal.array-unclosed') };
}
