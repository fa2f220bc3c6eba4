import { defineConfig } from 'vitest/config';

const tests = (name, more = {}) => ({
  extends: true,
  test: { name, include: ['{app,cli,db,lib}/**/*.test.ts'], ...more },
});

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    unstubEnvs: true,
    // Most tests wait for a server or a disk, so no core is kept free.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The same tests run on both engines. Those beside an engine's own code are about that engine.
    projects: [
      tests('sqlite', { exclude: ['db/postgres/**'] }),
      tests('postgres', {
        exclude: ['db/sqlite/**'],
        globalSetup: 'db/testing/setup.ts',
        setupFiles: 'db/testing/choose-postgres.ts',
      }),
    ],
  },
});
