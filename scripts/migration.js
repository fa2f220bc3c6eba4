// Writes each engine's next migration from db/schema. Options such as --name and --custom go to drizzle-kit.
import { execFileSync } from 'node:child_process';

const ENGINES = [
  ['--dialect=sqlite', '--schema=db/schema/*.ts', '--out=db/migrations'],
  ['--dialect=postgresql', '--schema=db/postgres/schema.cjs', '--out=db/migrations/postgres'],
];

for (const engine of ENGINES) {
  const parameters = ['node_modules/drizzle-kit/bin.cjs', 'generate', ...engine, ...process.argv.slice(2)];
  execFileSync(process.execPath, parameters, { stdio: 'inherit' });
}
