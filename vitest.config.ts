import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: { include: ['{app,cli,db,lib}/**/*.test.ts'], unstubEnvs: true, testTimeout: 120_000, hookTimeout: 120_000 },
});
