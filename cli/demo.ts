import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { PERSON_ROLES } from '@/lib/auth/permissions';
import { currentStore } from '@/lib/base/installation';
import { LANGUAGES, type Language, preferredLanguage } from '@/lib/language/languages';
import { tellStory } from '@/lib/operation/demo-story';
import { loadDemo } from './demo/load';
import { emailOf } from './demo/people';
import { print } from './local';
import { readPort } from './serve';
import { startServer } from './server/start';

const USUAL_PORT = 3000;

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('run a fictional company on loopback, in a temporary data folder that is removed at exit')
    .option('--port <port>', `the port (default: ${USUAL_PORT}, or a free one if that is taken)`, readPort)
    .addOption(
      new Option('--language <language>', 'of the company’s own texts')
        .choices(LANGUAGES)
        .default(preferredLanguage(undefined, Intl.DateTimeFormat().resolvedOptions().locale)),
    )
    .action(async ({ port, language }: { port?: number; language: Language }) => {
      const folder = mkdtempSync(join(tmpdir(), 'nachweis-demo-'));
      process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
      process.env.NACHWEIS_DATA = folder;
      delete process.env.NACHWEIS_DATABASE_URL;
      const store = currentStore();
      const { events, password, emitterKey, story } = await loadDemo(store, language);
      tellStory(story);
      const start = (wanted: number): Promise<string> => startServer(store, { port: wanted, host: '127.0.0.1' });
      const address = await start(port ?? USUAL_PORT).catch((error) =>
        port === undefined && error.code === 'EADDRINUSE' ? start(0) : Promise.reject(error),
      );
      const others = PERSON_ROLES.filter((role) => role !== 'dpo').map((role) => `${role}@`);
      print(`\nLoaded a year of a fictional company, ${events} events, into ${folder}`);
      print(
        language === 'de'
          ? 'In English: npm run demo -- --language en\n'
          : 'Auf Deutsch: npm run demo -- --language de\n',
      );
      print(`  Sign in as   ${emailOf('dpo')}`);
      print(`  Password     ${password}`);
      print(`  Other roles  ${others.join(' ')}, with the same password`);
      print(`  Emitter key  ${emitterKey}`);
      print(`\nNachweis is ready at ${address}`);
    });
}
