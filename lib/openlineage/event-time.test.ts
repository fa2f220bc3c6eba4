import { expect, it } from 'vitest';
import { parseEventTime } from './event-time';

it.each([
  '2026-03-02T10:00:00.000000001Z',
  '2026-03-02T11:00:00+01:00[Europe/Berlin]',
  '2026-03-02T11:00[Europe/Berlin]',
  '2026-03-02T04:30:00-0530',
  '2026-03-02 10:00:00',
])('reads %s', (text) => expect(parseEventTime(text).ms).toBe(Date.UTC(2026, 2, 2, 10)));

it.each(['yesterday', '2026-03-02', '2026-03-02T10:00+01:99', '2026-13-01T00:00:00Z', '2026-03-02T10:00[Nowhere]'])(
  'does not guess at %s',
  (text) => expect(parseEventTime(text)).toBeNull(),
);

it('takes the later of an hour that autumn repeats, and keeps nanoseconds', () => {
  expect(parseEventTime('2026-10-25T02:30:00.570000009[Europe/Berlin]')).toEqual({
    ms: Date.UTC(2026, 9, 25, 1, 30, 0, 570),
    nanos: 9,
    zoned: true,
  });
});
