import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

import { type Cells, toCells, toRows } from './cells';
import { scanning } from './scan';
import type { Writer } from './writer';

export type Call = 'close' | ({ statement: string } & ({ each: Cells } | { parameters: unknown[] }));
export type Reply = Cells | { message: string; code?: string };

/** Bytes arrive from another thread as plain arrays. */
function restoreBuffers(cells: unknown[]): void {
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    if (cell instanceof Uint8Array) cells[at] = Buffer.from(cell.buffer, cell.byteOffset, cell.length);
  }
}

/** Runs `writer.worker.ts`, built as `program`. Statements and fsync then take the second core, and block no request. */
export function writerThread(program: string, file: string, onExit: () => void): Writer {
  const worker = new Worker(/* turbopackIgnore: true */ program, {
    workerData: file,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  });
  const waiting: ((reply: Reply) => void)[] = [];
  let ended: Reply | undefined;
  worker.on('message', (reply: Reply) => {
    waiting.shift()?.(reply);
    // An idle writer must not keep a finished command alive.
    if (waiting.length === 0) worker.unref();
  });
  worker.on('error', ({ message, code }: NodeJS.ErrnoException) => {
    ended = { message, code };
  });
  worker.on('exit', () => {
    ended ??= { message: 'the database is closed' };
    for (const answer of waiting.splice(0)) answer(ended);
    onExit();
  });
  const send = (call: Call): void => worker.postMessage(call);
  const writer: Writer = {
    scan: scanning((...call) => writer.execute(...call)),
    async execute(statement, parameters, method) {
      const reply =
        ended ??
        (await new Promise<Reply>((resolve) => {
          send({ statement, parameters });
          waiting.push(resolve);
          worker.ref();
        }));
      if ('message' in reply) throw Object.assign(new Error(reply.message), { code: reply.code });
      restoreBuffers(reply.cells);
      const rows = toRows(reply);
      return method === 'get' ? (rows[0] as unknown[]) : rows;
    },
    executeEach: async (statement, rows) => send({ statement, each: toCells(rows) }),
    async close() {
      worker.ref();
      send('close');
      await once(worker, 'exit');
    },
  };
  return writer;
}
