import type { Command } from 'commander';
import { rebuild } from '@/lib/ingest/rebuild';
import { catchUp } from '@/lib/projections/projector';
import { locally, print } from './local';

export function rebuildCommand(program: Command): void {
  program
    .command('rebuild')
    .description('throw away jobs, runs, datasets and findings, and project them again from the stored events')
    .action(() =>
      locally(async (store) => {
        const { events, failed } = await rebuild(store);
        await catchUp(store);
        print(`Projected ${events - failed} events.`);
        if (failed > 0)
          throw new Error(`${failed} events could not be projected. They stay stored; the causes are above.`);
      }),
    );
}
