import { asWorker } from '@/lib/base/worker';
import { type ReadingOptions, readRegisterFile } from './read-file';

await asWorker(({ bytes, options }: { bytes: Uint8Array; options: ReadingOptions }) =>
  readRegisterFile(Buffer.from(bytes), options),
);
