import type { Command } from 'commander';
import { eraseFromCopies } from '@/lib/erasure/copies';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { backUp, restore } from '@/lib/operation/backup';
import { moveToPostgres } from '@/lib/operation/move';
import { onTheLog, print } from './local';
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
    .description(
      'verify a backup, then put it in the database’s place; safe while the server runs; PostgreSQL must be empty',
    )
    .argument('<file>')
    .option('--erasures <file>', 'another data folder’s erasures.json, whose erasures are done again')
    .action(async (file: string, { erasures }: { erasures?: string }) =>
      print((await printChecks((checks) => restore(file, checks, erasures))) ? 'Restored.' : 'Nothing was replaced.'),
    );
  program
    .command('move')
    .description('move the data folder’s installation to the empty PostgreSQL database in NACHWEIS_DATABASE_URL')
    .action(async () => {
      const { size, root } = await moveToPostgres();
      print(`Moved ${size} log entries, root ${root}. The SQLite file takes no more entries.`);
      const verified = await printChecks((checks) => onTheLog((store) => verifyInstallation(store, [], checks)));
      // Erasures on PostgreSQL would not reach what stays in this folder.
      if (verified) print(`Emptied or deleted in the data folder: ${(await eraseFromCopies()).join(', ')}.`);
    });
}
