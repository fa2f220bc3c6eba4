export interface EventTime {
  ms: number;
  /** Nanoseconds within the millisecond. */
  nanos: number;
}

const TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:(Z)|([+-]\d\d)(?::?([0-5]\d))?)?(?:\[([^\]]+)\])?$/i;

function zoneOffsetMinutes(zone: string, ms: number): number {
  const name = new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }).format(ms);
  const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours ?? 0) * 60 + Number(minutes ?? 0));
}

/** The offset of a wall-clock time in a named zone, or null if there is no such zone. */
function wallClockOffset(zone: string, wallClock: number): number | null {
  try {
    return zoneOffsetMinutes(zone, wallClock - zoneOffsetMinutes(zone, wallClock) * 60_000);
  } catch {
    return null;
  }
}

/** `zoned` is false when the text named no zone and UTC was taken. */
export function parseEventTime(value: string): (EventTime & { zoned: boolean }) | null {
  const match = TIME.exec(value.trim());
  if (!match) return null;
  const [, date, minute, second = '00', fraction = '', utc, offsetHours, offsetMinutes = '0', zone] = match;
  const written = `${date}T${minute}:${second === '60' ? '59' : second}`;
  const wallClock = Date.parse(`${written}Z`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(wallClock) || !new Date(wallClock).toISOString().startsWith(written)) return null;

  let offset: number | null = 0;
  if (offsetHours) offset = Number(offsetHours) * 60 + (offsetHours.startsWith('-') ? -1 : 1) * Number(offsetMinutes);
  else if (zone && !utc) offset = wallClockOffset(zone, wallClock);
  if (offset === null || Math.abs(offset) > 18 * 60) return null;

  const digits = fraction.padEnd(9, '0');
  return {
    ms: wallClock - offset * 60_000 + Number(digits.slice(0, 3)),
    nanos: Number(digits.slice(3, 9)),
    zoned: Boolean(utc || offsetHours || zone),
  };
}
