import { afterAll, inject } from 'vitest';

process.env.TEST_POSTGRES = inject('postgres');

// Only now, because the module reads that setting as it loads.
const { dropDatabases } = await import('./engines');
afterAll(dropDatabases);
