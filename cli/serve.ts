import { type Command, InvalidArgumentError } from 'commander';
import type { Store } from '@/db/store';
import { inviteFirstAdmin } from '@/lib/auth/invitations';
import { currentStore, databaseUrl, dataFolder } from '@/lib/base/installation';
import { checkSecret, writeSecret } from '@/lib/base/secrets';
import { print } from './local';
import { checkSettings } from './server/settings';
import { startServer } from './server/start';

export function readPort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Expected a port from 0 to 65535.');
  return Number(text);
}

/** A server with another secret would fail at sign-ins and exports, and only now and then. The first leaves one to try. */
function joinServers(store: Store): Promise<void> {
  return store.transaction(async (tx) => {
    await checkSecret(tx);
    await writeSecret(tx, 'check', 'shared');
  });
}

export function serveCommand(program: Command): void {
  program
    .command('serve')
    .description('run the app')
    .option('--port <port>', 'the port; 0 takes a free one', readPort, 3000)
    .option('--host <host>', 'the address to listen on; 0.0.0.0 for all', '127.0.0.1')
    .action(async (options: { port: number; host: string }) => {
      checkSettings();
      if (databaseUrl()) await joinServers(currentStore());
      const address = await startServer(currentStore(), options);
      const link = await inviteFirstAdmin(currentStore());
      if (link) print(`Create the first admin with this one-time link: ${address}${link}`);
      print(`Nachweis is ready at ${address} with its data in ${databaseUrl() ? 'PostgreSQL' : dataFolder()}`);
    });
}
