import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Message } from '@/lib/language/translate';
import { HttpError } from './http-error';
import { packagePath } from './installation';
import { honourProxies } from './outbound';

type Outcome = { value: unknown } | { status: number; reason: Message };
type Report = Outcome | { progress: number };

interface Options {
  onProgress?(percent: number): void;
  memoryMb?: number;
  /** For short-lived objects. Less than V8's 48 saves memory and costs time. */
  youngMb?: number;
  /** Ends the worker. The promise then rejects, once the worker's files are closed. */
  signal?: AbortSignal;
}

/** Runs `dist/<name>.worker.js`, which the build makes of `<name>.worker.ts`, on a thread of its own. */
export function inWorker<T>(
  name: string,
  input: unknown,
  { onProgress, memoryMb, youngMb, signal }: Options = {},
): Promise<T> {
  const worker = new Worker(/* turbopackIgnore: true */ packagePath('dist', `${name}.worker.js`), {
    workerData: input,
    resourceLimits: { maxOldGenerationSizeMb: memoryMb, maxYoungGenerationSizeMb: youngMb },
  });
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
