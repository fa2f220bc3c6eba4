import { afterAll, vi } from 'vitest';

// Vitest restores the environment before each test. The next file's `beforeAll` would start its server with this one's.
afterAll(() => void vi.unstubAllEnvs());

// Tests bring their own proxy.
for (const name of Object.keys(process.env)) if (/^(https?|no)_proxy$/i.test(name)) delete process.env[name];
