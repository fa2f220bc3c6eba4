import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { take } from './estate';

export const BATCH = 1000;

export type Events = Iterator<string, never>;
export type Send = (path: string, body?: string | Buffer, method?: string) => Promise<string>;

const agent = new Agent({ keepAlive: true, timeout: 4000 });

/** Any answer other than 2xx ends the benchmark: a refusal must never count as speed. */
export function sender(url: string, headers: Record<string, string> = {}): Send {
  return (path, body, method = body ? 'POST' : 'GET') =>
    new Promise((resolve, reject) => {
      const call = request(url + path, { agent, method, headers }, (response) => {
        const chunks: Buffer[] = [];
        response.on('data', (chunk) => chunks.push(chunk));
        response.on('end', () => {
          const [status = 0, text] = [response.statusCode, Buffer.concat(chunks).toString()];
          if (status < 300) resolve(text);
          else reject(new Error(`${path} answered ${status}: ${text.slice(0, 300)}`));
        });
      });
      call.on('error', reject).end(body);
    });
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export function* batchesOf(events: Events, count: number): Generator<Buffer> {
  for (let done = 0; done < count; done += BATCH) yield Buffer.from(`[${take(events, BATCH).join()}]`);
}

/** From two connections. */
export async function sendBatches(send: Send, batches: IterableIterator<Buffer>): Promise<void> {
  const connection = async (): Promise<void> => {
    for (const batch of batches) {
      const answer = await send('/api/v1/lineage/batch', batch);
      if (!answer.startsWith('{"status":"success"') || /"duplicate":true|projection-failed/.test(answer))
        throw new Error(`a batch was not stored and projected whole: ${answer.slice(0, 300)}`);
    }
  };
  await Promise.all([connection(), connection()]);
}

/** Events a second. As for the floor, they are generated before the clock starts. */
export async function batchRate(send: Send, events: Events, count: number): Promise<number> {
  const batches = [...batchesOf(events, count)];
  return (1000 * count) / (await timed(() => sendBatches(send, batches.values())));
}

export async function sendSingly(
  send: Send,
  events: Events,
  count: number,
): Promise<{ rate: number; p99: number; longest: number }> {
  const waits: number[] = [];
  let left = count;
  const connection = async (): Promise<void> => {
    while (left-- > 0) waits.push(await timed(() => send('/api/v1/lineage', events.next().value)));
  };
  const ms = await timed(() => Promise.all(Array.from({ length: 32 }, connection)));
  return { rate: (1000 * count) / ms, p99: percentile(waits, 0.99), longest: percentile(waits, 1) };
}

/** Sends 50 events a second, whether or not the last was answered, for as long as `work` takes. */
export async function whileSending<T>(
  send: Send,
  events: Events,
  work: () => Promise<T>,
): Promise<{ result: T; p99: number; longest: number }> {
  const waits: Promise<number>[] = [];
  const ticks = setInterval(() => waits.push(timed(() => send('/api/v1/lineage', events.next().value))), 20);
  const [result] = await Promise.all([work(), sleep(100)]).finally(() => clearInterval(ticks));
  const settled = await Promise.all(waits);
  return { result, p99: percentile(settled, 0.99), longest: percentile(settled, 1) };
}
