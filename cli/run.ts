import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Command } from 'commander';
import { InvalidArgumentError } from 'commander';
import type { Named } from '@/lib/emit/compose';
import { splitName } from '@/lib/emit/compose';
import { flush, type RunOptions, reportRun } from '@/lib/emit/emit';
import { LEGAL_BASES } from '@/lib/openlineage/legal-basis';
import { warn } from './local';

const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;

function named(text: string): Named {
  try {
    return splitName(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

function execute(
  [program = '', ...parameters]: string[],
  parentId: string,
): Promise<{ status: number; signal?: NodeJS.Signals; cause: string }> {
  // Before the command starts, or a signal in between would end this process and leave the command running unreported.
  for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
  const child = spawn(program, parameters, {
    stdio: 'inherit',
    env: { ...process.env, OPENLINEAGE_PARENT_ID: parentId },
  });
  return new Promise((resolve) => {
    child.on('error', (error: NodeJS.ErrnoException) => {
      warn(`nachweis: ${program}: ${error.code === 'ENOENT' ? 'command not found' : error.message}`);
      resolve({ status: error.code === 'ENOENT' ? 127 : 126, cause: `${program} could not be started` });
    });
    child.on('exit', (code, signal) =>
      resolve(
        signal
          ? { status: 128 + constants.signals[signal], signal, cause: `${program} was ended by ${signal}` }
          : { status: code ?? 1, cause: `${program} exited with status ${code}` },
      ),
    );
  });
}

export function runCommands(program: Command): void {
  const each = (text: string, earlier: Named[] = []): Named[] => [...earlier, named(text)];
  program
    .command('run')
    .description('report any command as a run; it runs, and its events wait on disk, when the server is down')
    .usage('--job NAMESPACE/NAME [options] -- COMMAND...')
    .requiredOption('--job <namespace/name>', 'the job', named)
    .option('--purpose <purpose>', 'why it processes personal data')
    .option('--legal-basis <basis>', LEGAL_BASES.join(', '))
    .option('--reads <dataset...>', 'such as s3://lake/raw/orders', each)
    .option('--writes <dataset...>', 'such as postgres://db:5432/shop.public.orders', each)
    .argument('<command...>')
    .action(async (command: string[], options: RunOptions) => {
      let ending: Awaited<ReturnType<typeof execute>> | undefined;
      await reportRun(options, async ({ parentId }) => {
        ending = await execute(command, parentId);
        if (ending.status !== 0) throw new Error(ending.cause);
      }).catch((error) => (ending ? undefined : Promise.reject(error)));
      process.exitCode = ending?.status;
      if (ending?.signal) process.removeAllListeners(ending.signal).kill(process.pid, ending.signal);
    });
  program
    .command('flush')
    .description('send the events that `run` could not; exits 1 if some still wait')
    .action(async () => {
      if ((await flush()) > 0) process.exitCode = 1;
    });
}
