// Builds the web app into .next, and the command line and its workers into dist.
import { execFileSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const workers = readdirSync('lib', { recursive: true }).filter((file) => file.endsWith('.worker.ts'));

rmSync('dist', { recursive: true, force: true });
const common = {
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  logLevel: 'warning',
};
await build({ ...common, entryPoints: [{ in: 'cli/main.ts', out: 'main' }], splitting: true });
await build({
  ...common,
  entryPoints: [
    { in: 'lib/emit/emit.ts', out: 'emit' },
    ...workers.map((file) => ({ in: join('lib', file), out: basename(file, '.ts') })),
  ],
});

if (!process.argv.includes('--cli-only')) {
  const next = createRequire(import.meta.url).resolve('next/dist/bin/next');
  execFileSync(process.execPath, [next, 'build'], {
    stdio: 'inherit',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
}
