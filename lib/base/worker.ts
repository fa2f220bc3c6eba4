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

/** Calls a pure function on another thread, which ends when it is left idle. A fault fails the calls that are waiting. */
export function workerCalls<Call, Answer>(name: string, heap: Heap): (call: Call) => Promise<Answer> {
  const start = (): ((call: Call) => Promise<Answer>) => {
    const worker = startWorker(name, heap);
    const waiting: { resolve(answer: Answer): void; reject(error: unknown): void }[] = [];
    const end = (): void => {
      if (running === ask) running = undefined;
      void worker.terminate();
    };
    const idle = setTimeout(() => waiting.length === 0 && end(), IDLE_MS).unref();
    worker.on('message', (answer: Answer) => {
      waiting.shift()?.resolve(answer);
      if (waiting.length === 0) worker.unref();
      idle.refresh();
    });
    worker.on('error', (error) => {
      end();
      for (const { reject } of waiting.splice(0)) reject(error);
    });
    const ask = (call: Call): Promise<Answer> =>
      new Promise((resolve, reject) => {
        worker.postMessage(call);
        worker.ref();
        waiting.push({ resolve, reject });
      });
    return ask;
  };
  let running: ((call: Call) => Promise<Answer>) | undefined;
  return (call) => {
    running ??= start();
    return running(call);
  };
}

/** The worker's side of `workerCalls`. */
export async function answerCalls<Call, Answer>(work: (call: Call) => Answer): Promise<void> {
  await honourProxies();
  parentPort?.on('message', (call: Call) => parentPort?.postMessage(work(call)));
}
