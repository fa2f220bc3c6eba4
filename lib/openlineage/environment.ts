import { z } from 'zod';

export const PRODUCTION = 'production';

export const environmentSchema = z.string().regex(/^[a-z][a-z0-9_-]{0,39}$/, 'invalid.environment');

/** Production is null wherever an environment is stored. */
export function otherEnvironment(name: string | null | undefined): string | null {
  return !name || name === PRODUCTION ? null : name;
}

/** Marks every job and dataset name in a parsed event, so that each environment has identities of its own. */
export function placeNames(value: unknown, environment: string): void {
  if (typeof value !== 'object' || value === null) return;
  if ('namespace' in value && 'name' in value) Object.assign(value, { environment });
  else for (const part of Object.values(value)) placeNames(part, environment);
}
