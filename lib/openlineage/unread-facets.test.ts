import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dataset, event } from '@/lib/testing/events';
import { damagedBytes, fuzzing } from '@/lib/testing/fuzz';
import { parseJson } from './json';
import { parseEvent } from './parse-event';
import { recurringReadings } from './unread-facets';

const TEXT = JSON.stringify({
  ...event('COMPLETE', {
    purpose: 'p',
    error: 'e',
    inputs: [dataset('a', { columns: 'id' })],
    outputs: [dataset('b', { tags: 'k=v' })],
  }),
  unread: { facets: { never: 'looked at' } },
});

const remembering = (bytes) => parseEvent(bytes, null, recurringReadings);

function outcome(read, bytes) {
  try {
    return read(bytes);
  } catch (error) {
    return error.message;
  }
}

it('reads an event as if it had been parsed whole, whatever was read before', () => {
  fc.assert(
    fc.property(damagedBytes(Buffer.from(TEXT)), (damaged) => {
      const bytes = Buffer.from(damaged.toString());
      const parsed = outcome(parseJson, bytes);
      // An escaped name is not recognised in the bytes, so nothing is cut out.
      const whole = Buffer.from(bytes.toString().replaceAll('"facets":', '"\\u0066acets":'));
      expect(outcome(remembering, bytes)).toEqual(typeof parsed === 'string' ? parsed : outcome(parseEvent, whole));
    }),
    fuzzing(3000),
  );
});

it('shares a description between runs that differ only in their row counts', () => {
  const [first, second] = [1, 2].map((run) => {
    const outputs = [{ ...dataset('b', { columns: 'id' }), outputFacets: { outputStatistics: { rowCount: run } } }];
    return remembering(Buffer.from(JSON.stringify(event('COMPLETE', { run, outputs }))));
  });
  expect(second.datasets[0]).toBe(first.datasets[0]);
});
