// Builds the web app into .next, and the command line and its workers into dist.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { build } from 'esbuild';

const workers = ['cli', 'lib']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith('.worker.ts'));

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
    ...workers.map((file) => ({ in: file, out: basename(file, '.ts') })),
  ],
});

/** Turbopack reaches external packages through links with hashed names, and `npm pack` leaves links out. */
function nameExternalsPlainly() {
  const links = '.next/node_modules';
  const hashed = readdirSync(links).flatMap((name) =>
    name.startsWith('@') ? readdirSync(join(links, name)).map((inner) => `${name}/${inner}`) : name,
  );
  for (const name of readdirSync('.next/server', { recursive: true }).filter((file) => file.endsWith('.js'))) {
    const file = join('.next/server', name);
    const plain = (code, link) => code.replaceAll(link, link.replace(/-[0-9a-f]{16}$/, ''));
    writeFileSync(file, hashed.reduce(plain, readFileSync(file, 'utf8')));
  }
  rmSync(links, { recursive: true });
}

if (!process.argv.includes('--cli-only')) {
  const next = createRequire(import.meta.url).resolve('next/dist/bin/next');
  execFileSync(process.execPath, [next, 'build'], {
    stdio: 'inherit',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  });
  nameExternalsPlainly();
}
