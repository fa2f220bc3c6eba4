import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const tests = ['app', 'cli', 'db', 'lib']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => file.endsWith('.test.ts'));

/** A test gets its database from one of these helpers. */
const usesDatabase = (file) => /testing\/(installation|server|engines)'/.test(readFileSync(file, 'utf8'));

/** These are about reading and writing files. What they ask of the database, other tests ask too. */
const OF_FILES = /^(lib\/export\/(render|verifying\/verify-file)|lib\/register\/import\/(layouts\/|shared-)|cli\/main)/;

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    unstubEnvs: true,
    setupFiles: ['lib/testing/setup.ts'],
    // A worker loads the program once, not once per file. No test mocks a module, and each has a database of its own.
    isolate: false,
    // Most tests wait for a server or a disk, so no core is kept free.
    maxWorkers: '100%',
    testTimeout: 400_000,
    hookTimeout: 120_000,
    // Tests of the database run on both engines, but for those beside an engine's own code and those of files. All others run once.
    projects: [
      { extends: true, test: { name: 'sqlite', include: tests, exclude: ['db/postgres/**'] } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: tests.filter((file) => usesDatabase(file) && !OF_FILES.test(file)),
          exclude: ['db/sqlite/**'],
          globalSetup: 'db/testing/setup.ts',
          setupFiles: ['db/testing/choose-postgres.ts'],
        },
      },
    ],
  },
});
