import { EVENT_TYPES, type LineageEvent, type Said } from '@/lib/openlineage/event';

/** A value and when it was said. Keeping the later of two is what makes the order of arrival irrelevant. */
export type Stamped<T> = [stamp: string, value: T | null];

/** Keeps times before 1970 positive. */
const EPOCH_SHIFT = 1e14;

/** Sorts as text: by time to the nanosecond, then by event type. */
export function stampOf({ time, type }: LineageEvent): string {
  const ms = (time.ms + EPOCH_SHIFT).toString(36).padStart(10, '0');
  return `${ms}${time.nanos.toString(36).padStart(4, '0')}${EVENT_TYPES.indexOf(type ?? 'OTHER')}`;
}

export function later<T>(held: Stamped<T> | undefined, stamp: string, said: Said<T>): Stamped<T> | undefined {
  if (said === undefined) return held;
  if (!held || stamp > held[0]) return [stamp, said];
  // A tie goes by content, so that it falls the same way every time.
  return stamp === held[0] && JSON.stringify(said) > JSON.stringify(held[1]) ? [stamp, said] : held;
}

export function current<T>(stamped: Stamped<T> | undefined): T | null {
  return stamped?.[1] ?? null;
}
