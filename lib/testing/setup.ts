import { afterAll, vi } from 'vitest';

// Vitest restores the environment before each test. The next file's `beforeAll` would start its server with this one's.
afterAll(() => void vi.unstubAllEnvs());
