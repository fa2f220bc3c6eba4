import { asWorker } from '@/lib/base/worker';
import type { ReadingOptions } from './layout';
import { readRegisterFile } from './read-file';

// The library remarks on each ODS number format that it does not know, which would flood the server's log.
console.error = (): void => {};

await asWorker(({ bytes, options }: { bytes: Uint8Array; options: ReadingOptions }) =>
  readRegisterFile(Buffer.from(bytes), options),
);
