import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/fixture/load.ts',
  // Each test has a server of its own.
  fullyParallel: true,
  workers: Math.max(2, availableParallelism() >> 1),
  timeout: 400_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    actionTimeout: 90_000,
    locale: 'en-GB',
    launchOptions: { executablePath, args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'] },
  },
});
