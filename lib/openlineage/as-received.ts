import type { LineageEvent } from './event';

/** Clocks differ by this much without anybody noticing. */
export const CLOCK_SKEW_MS = 5 * 60_000;

/** Nothing happened after it was reported. An event that says so counts from its arrival, and so outranks nothing later. */
export function asReceived(event: LineageEvent, receivedAt: number): LineageEvent {
  const ahead = event.time.ms - receivedAt;
  if (ahead <= CLOCK_SKEW_MS) return event;
  // Those that arrive together keep their order.
  const time = { ms: receivedAt, nanos: Math.min(Math.floor(ahead / 1000), 999_999) };
  return { ...event, time, warnings: [{ code: 'time-in-future' }, ...event.warnings] };
}
