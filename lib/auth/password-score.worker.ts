// Judging holds up no request here, and the word lists' memory is free again afterwards.
import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { asWorker } from '@/lib/base/worker';

await asWorker(
  async ({ password, known }: { password: string; known: string[] }) =>
    new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs }).check(password, known).score,
);
