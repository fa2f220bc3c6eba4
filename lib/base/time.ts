import { z } from 'zod';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 86_400_000;

export function isoTime(ms: number): string {
  return new Date(ms).toISOString().replace('.000Z', 'Z');
}

export function isoTimeOrNull(ms: number | null | undefined): string | null {
  return ms === null || ms === undefined ? null : isoTime(ms);
}

export function isoDate(ms: number): string {
  return new Date(ms).toISOString().slice(0, 10);
}

export const momentSchema = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: 'invalid.moment',
});

/** A bare date means the end of that day in UTC. */
export function momentMs(moment: string): number {
  return Date.parse(moment) + (moment.length === 10 ? DAY_MS - 1 : 0);
}

export const asOfSchema = momentSchema.transform(momentMs);

export function laterTime(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}
