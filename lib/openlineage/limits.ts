const MIB = 1024 * 1024;

export const LIMITS = {
  eventBytes: 32 * MIB,
  requestBytes: 128 * MIB,
  requestEvents: 10_000,
  nesting: 200,
} as const;

export function inMebibytes(bytes: number): number {
  return bytes / MIB;
}
