import { Command, CommanderError } from 'commander';
import { honourProxies } from '@/lib/base/outbound';
import { version } from '@/package.json';
import { backupCommands } from './backup';
import { checkCommand } from './check';
import { declareCommands } from './declare';
import { demoCommand } from './demo';
import { diffCommand } from './diff';
import { graphCommand } from './graph';
import { historyCommands } from './history';
import { importCommand } from './import';
import { importRegisterCommand } from './import-register';
import { keyCommand } from './key';
import { previewCommand } from './preview';
import { rebuildCommand } from './rebuild';
import { runCommands } from './run';
import { serveCommand } from './serve';
import { verifyCommand } from './verify';

const REFUSED = 1;
const WRONG_USAGE = 2;

const program = new Command('nachweis')
  .description('The record of processing activities, projected from OpenLineage events.')
  .version(version)
  .addHelpText(
    'after',
    '\nNACHWEIS_DATA names the data folder (default: ./nachweis-data), NACHWEIS_DATABASE_URL a PostgreSQL database.\nWith NACHWEIS_URL and NACHWEIS_API_KEY, queries go to that server instead.',
  )
  .showHelpAfterError('(add --help for usage)')
  .exitOverride();

for (const add of [
  serveCommand,
  keyCommand,
  importCommand,
  importRegisterCommand,
  rebuildCommand,
  historyCommands,
  runCommands,
  declareCommands,
  graphCommand,
  checkCommand,
  previewCommand,
  diffCommand,
  verifyCommand,
  backupCommands,
  demoCommand,
])
  add(program);

// A reader that has had enough, such as `head`, changes neither the work nor its status.
process.stdout.on('error', (error) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await honourProxies();
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : WRONG_USAGE);
  process.stderr.write(`nachweis: ${(error as Error).message}\n`);
  process.exit(REFUSED);
}
