import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Message } from '@/lib/language/translate';
import { HttpError } from './http-error';
import { honourProxies } from './outbound';
import { packagePath } from './package-path';

type Outcome = { value: unknown } | { status: number; reason: Message };
type Report = Outcome | { progress: number };

interface Heap {
  memoryMb?: number;
  /** For short-lived objects. Less than V8's 48 saves memory and costs time. */
  youngMb?: number;
}

interface Options extends Heap {
  onProgress?(percent: number): void;
  /** Ends the worker. The promise then rejects, once the worker's files are closed. */
  signal?: AbortSignal;
}

/** Starts `dist/<name>.worker.js`, which the build makes of `<name>.worker.ts`. */
function startWorker(name: string, { memoryMb, youngMb }: Heap, input?: unknown): Worker {
  return new Worker(/* turbopackIgnore: true */ packagePath('dist', `${name}.worker.js`), {
    workerData: input,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb, maxYoungGenerationSizeMb: youngMb },
  });
}

/** Does one piece of work on a thread of its own. */
export function inWorker<T>(name: string, input: unknown, { onProgress, signal, ...heap }: Options = {}): Promise<T> {
  const worker = startWorker(name, heap, input);
  const end = (): void => void worker.terminate();
  signal?.addEventListener('abort', end);
  worker.on('exit', () => signal?.removeEventListener('abort', end));
  return new Promise((resolve, reject) => {
    let outcome: Outcome | undefined;
    worker.on('message', (report: Report) => {
      if ('progress' in report) return onProgress?.(report.progress);
      outcome = report;
      end();
    });
    worker.on('error', reject);
    // The caller goes on only once the worker's memory is free.
    worker.on('exit', (code) => {
      if (!outcome) reject(new Error(`the ${name} worker stopped with status ${code}`));
      else if ('value' in outcome) resolve(outcome.value as T);
      else reject(new HttpError(outcome.status, outcome.reason));
    });
  });
}

/** The worker's side. A refusal crosses to the caller as a refusal. */
export async function asWorker<Input>(
  work: (input: Input, onProgress: (percent: number) => void) => Promise<unknown>,
): Promise<void> {
  const report = (message: Report): void => parentPort?.postMessage(message);
  // Each thread has a `fetch` of its own.
  await honourProxies();
  try {
    report({ value: await work(workerData, (progress) => report({ progress })) });
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    report({ status: error.status, reason: error.reason });
  }
}

const IDLE_MS = 5000;

type Methods = Record<string, (input: never) => unknown>;
type Calls<Own extends Methods> = <Name extends keyof Own>(
  name: Name,
  ...input: Parameters<Own[Name]>
) => Promise<Awaited<ReturnType<Own[Name]>>>;
/** A clone of an error would lose its `code`. */
type Reply = { id: number } & (
  | { value: unknown }
  | { error: Pick<NodeJS.ErrnoException, 'message' | 'stack' | 'code'> }
);

/**
 * Calls the methods that another thread has given to `answerCalls`. Its end fails the calls that are waiting.
 * A thread with `onFault` has a state, and lasts. Any other ends when it is left idle, and starts again on demand.
 */
export function workerCalls<Own extends Methods>(
  name: string,
  { onFault, ...heap }: Heap & { onFault?(error: unknown): void },
): Calls<Own> {
  type Ask = (method: keyof Own, input?: unknown) => Promise<unknown>;
  let running: Ask | undefined;
  const start = (): Ask => {
    const worker = startWorker(name, heap);
    const waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
    let calls = 0;
    const end = (): void => {
      if (running === ask) running = undefined;
      void worker.terminate();
    };
    const idle = onFault ? undefined : setTimeout(() => waiting.size === 0 && end(), IDLE_MS).unref();
    worker.on('message', (reply: Reply) => {
      if ('value' in reply) waiting.get(reply.id)?.resolve(reply.value);
      else waiting.get(reply.id)?.reject(Object.assign(new Error(), reply.error));
      waiting.delete(reply.id);
      if (waiting.size === 0) worker.unref();
      idle?.refresh();
    });
    worker.on('error', (error) => {
      end();
      for (const { reject } of waiting.values()) reject(error);
      onFault?.(error);
    });
    const ask: Ask = (method, input) =>
      new Promise((resolve, reject) => {
        worker.postMessage({ id: ++calls, method, input });
        worker.ref();
        waiting.set(calls, { resolve, reject });
      });
    return ask;
  };
  const call: Ask = (method, input) => {
    running ??= start();
    return running(method, input);
  };
  return call as Calls<Own>;
}

/** The worker's side of `workerCalls`. */
export async function answerCalls(methods: Methods): Promise<void> {
  await honourProxies();
  const reply = (message: Reply): void => parentPort?.postMessage(message);
  parentPort?.on('message', async ({ id, method, input }: { id: number; method: string; input: never }) => {
    try {
      reply({ id, value: await methods[method]?.(input) });
    } catch (error) {
      const { message, stack, code } = error as NodeJS.ErrnoException;
      reply({ id, error: { message, stack, code } });
    }
  });
}
