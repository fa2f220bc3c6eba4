import { DateTime, IANAZone } from 'luxon';

export interface EventTime {
  ms: number;
  /** Nanoseconds within the millisecond. */
  nanos: number;
}

/** Luxon would also take a bare date or an offset of 99 minutes, and it knows no nanoseconds or leap seconds. */
const TIME =
  /^(\d{4}-\d\d-\d\d)[T ]((?!24)\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(Z|[+-]\d\d(?::?[0-5]\d)?)?(?:\[([^\]]+)\])?$/i;

/** `zoned` is false when the text named no zone and UTC was taken. */
export function parseEventTime(value: string): (EventTime & { zoned: boolean }) | null {
  const [, date, clock, second = '00', fraction = '', offset = '', region] = TIME.exec(value.trim()) ?? [];
  if (!clock) return null;
  const zone = region && !offset ? new IANAZone(region) : 'utc';
  const time = DateTime.fromISO(`${date}T${clock}:${second === '60' ? '59' : second}${offset.toUpperCase()}`, {
    zone,
    setZone: true,
  });
  if (!time.isValid || Math.abs(time.offset) > 18 * 60) return null;
  // Of the hour that autumn repeats, Luxon would choose by today's season, and a rebuild could differ.
  const ms = Math.max(...time.getPossibleOffsets().map(Number));
  const digits = fraction.padEnd(9, '0');
  return { ms: ms + Number(digits.slice(0, 3)), nanos: Number(digits.slice(3, 9)), zoned: Boolean(offset || region) };
}
