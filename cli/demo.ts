import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { currentStore } from '@/lib/base/installation';
import { loadDemo } from './demo/load';
import { print } from './local';
import { readPort } from './serve';
import { startServer } from './server/start';

const USUAL_PORT = 3000;

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('run a fictional company on loopback, in a temporary data folder that is removed at exit')
    .option('--port <port>', `the port (default: ${USUAL_PORT}, or a free one if that is taken)`, readPort)
    .action(async ({ port }: { port?: number }) => {
      const folder = mkdtempSync(join(tmpdir(), 'nachweis-demo-'));
      process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
      process.env.NACHWEIS_DATA = folder;
      delete process.env.NACHWEIS_DATABASE_URL;
      const store = currentStore();
      const { events, signIns, emitterKey } = await loadDemo(store);
      const start = (wanted: number): Promise<string> => startServer(store, { port: wanted, host: '127.0.0.1' });
      const address = await start(port ?? USUAL_PORT).catch((error) =>
        port === undefined && error.code === 'EADDRINUSE' ? start(0) : Promise.reject(error),
      );
      print(`\nLoaded ${events} events of a fictional company into ${folder}\n`);
      for (const { role, email, password } of signIns) print(`  ${role.padEnd(10)} ${email.padEnd(22)} ${password}`);
      print(`  emitter    ${'(API key)'.padEnd(22)} ${emitterKey}`);
      print(`\nNachweis is ready at ${address}`);
    });
}
