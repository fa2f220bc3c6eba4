import { DateTime, IANAZone } from 'luxon';

export interface EventTime {
  ms: number;
  /** Nanoseconds within the millisecond. */
  nanos: number;
}

/** Luxon would also take a bare date, and it drops nanoseconds. */
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d+))? ?(Z|[+-][\d:]+)?(?:\[([^\]]+)\])?$/i;
const LEAP_SECOND = /(?<=:\d\d:)60/;

/** `zoned` is false when the text named no zone and UTC was taken. */
export function parseEventTime(value: string): (EventTime & { zoned: boolean }) | null {
  const [, date, clock, fraction = '', offset = '', region] = TIME.exec(value.trim()) ?? [];
  if (!clock) return null;
  const zone = region && !offset ? new IANAZone(region) : 'utc';
  const time = DateTime.fromISO(`${date}T${clock.replace(LEAP_SECOND, '59')}${offset.toUpperCase()}`, {
    zone,
    setZone: true,
  });
  if (!time.isValid || Math.abs(time.offset) > 18 * 60) return null;
  // Of the hour that autumn repeats, Luxon would choose by today's season, and a rebuild could differ.
  const ms = Math.max(...time.getPossibleOffsets().map(Number));
  const digits = fraction.padEnd(9, '0');
  return { ms: ms + Number(digits.slice(0, 3)), nanos: Number(digits.slice(3, 9)), zoned: Boolean(offset || region) };
}
