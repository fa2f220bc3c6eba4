import type { Command } from 'commander';
import { backUp, restore } from '@/lib/operation/backup';
import { print } from './local';
import { printChecks } from './report';

export function backupCommands(program: Command): void {
  program
    .command('backup')
    .description('copy the database and its keys into one file; safe while the server runs')
    .argument('<file>')
    .action(async (file: string) => {
      const { size, root } = await backUp(file);
      print(`Wrote ${file}: ${size} log entries, root ${root}. It holds keys: keep it private.`);
    });
  program
    .command('restore')
    .description('verify a backup, then put it in the database’s place; safe while the server runs')
    .argument('<file>')
    .action(async (file: string) =>
      print((await printChecks((checks) => restore(file, checks))) ? 'Restored.' : 'Nothing was replaced.'),
    );
}
