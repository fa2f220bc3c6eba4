/**
 * One value under this name for the whole thread. Next bundles a copy of each module for the pages and another for the
 * API, beside the command line's, so a module's own variable would exist three times.
 */
export function perProcess<T>(name: string, make: () => T): T {
  const [shared, key] = [globalThis as Record<symbol, T | undefined>, Symbol.for(`nachweis ${name}`)];
  shared[key] ??= make();
  return shared[key];
}
