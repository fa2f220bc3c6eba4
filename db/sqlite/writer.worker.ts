import { parentPort, workerData } from 'node:worker_threads';
import { discard } from '../discard';
import { isUnpacked } from '../packing';
import { oneAtATime } from '../turns';
import { toCells, toRows } from './cells';
import { openWriter } from './writer';
import type { Call, Reply } from './writer-thread';

const writer = openWriter(workerData);
const reply = (message: Reply): void => parentPort?.postMessage(message);

/** The failure of a write that nobody waited for. Every statement fails with it until the rollback. */
let failure: unknown;

async function answer(call: Call): Promise<void> {
  if (call === 'close') return writer.close().then(() => parentPort?.close());
  if (call.statement.startsWith('rollback')) failure = undefined;
  try {
    if (failure) throw failure;
    if ('each' in call) {
      const rows = toRows(call.each);
      await writer.executeEach(call.statement, rows);
      for (const { toPack } of rows[0]?.filter(isUnpacked) ?? []) discard(toPack);
    } else reply(toCells((await writer.execute(call.statement, call.parameters, 'all')) as unknown[][]));
  } catch (error) {
    const { message, code } = error as Error & { code?: string };
    if ('each' in call) failure = error;
    else reply({ message, code });
  }
}

const inTurn = oneAtATime();
parentPort?.on('message', (call: Call) => inTurn(() => answer(call)));
