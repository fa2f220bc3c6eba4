import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Message } from '@/lib/language/translate';
import { packagePath } from './installation';
import { Refusal } from './refusal';

type Report = { value: unknown } | { progress: number } | { status: number; reason: Message };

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
    worker.on('message', (report: Report) => {
      if ('progress' in report) onProgress?.(report.progress);
      else if ('value' in report) resolve(report.value as T);
      else reject(new Refusal(report.status, report.reason.key, report.reason.values));
    });
    worker.on('error', reject);
    worker.on('exit', (code) => reject(new Error(`the ${name} worker stopped with status ${code}`)));
  });
}

/** The worker's side. A refusal crosses to the caller as a refusal. */
export async function asWorker<Input>(
  work: (input: Input, onProgress: (percent: number) => void) => Promise<unknown>,
): Promise<void> {
  const report = (message: Report): void => parentPort?.postMessage(message);
  try {
    report({ value: await work(workerData, (progress) => report({ progress })) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report({ status: error.status, reason: error.reason });
  }
}
