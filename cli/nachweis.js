#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const program = new URL('../dist/main.js', import.meta.url);
if (!existsSync(program)) {
  process.stderr.write('Nachweis is not built yet. Run: npm ci && npm run build\n');
  process.exit(1);
}
process.env.NACHWEIS_PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url));
process.env.NEXT_TELEMETRY_DISABLED = '1';
process.env.NODE_ENV = 'production';
await import(program.href);
