import fc from 'fast-check';
import { expect, it } from 'vitest';
import { clearCopies } from './clearing';

const COPIES = [...'abcde'];
const copy = fc.constantFrom(...COPIES);
const share = fc.nat(100).map((percent) => percent / 100);

/** Each run reads and then writes at moments that lineage does not know. */
const write = fc
  .tuple(copy, fc.array(copy, { maxLength: 2 }), fc.nat(60), fc.nat(5), fc.nat(3), share, share)
  .map(([target, sources, start, length, kind, ...shares]) => {
    const [readAt, writeAt] = shares.sort().map((one) => start + one * length);
    return { target, sources, start, end: start + length, replaces: kind > 0, readAt, writeAt };
  });

const trails = fc.record({
  writes: fc.array(write, { minLength: 10, maxLength: 30 }),
  vouchings: fc.array(fc.record({ target: copy, at: fc.nat(30) }), { minLength: 1, maxLength: 4 }),
  standing: fc.constant([]),
});

function holdingTheRow({ writes, vouchings }) {
  const holding = new Set(COPIES);
  // Whoever vouches at a moment has seen all that was written until then.
  const steps = vouchings.map(({ target, at }) => [at + 1e-9, () => holding.delete(target)]);
  for (const { target, sources, replaces, readAt, writeAt } of writes) {
    const read = [];
    steps.push(
      [readAt, () => read.push(...sources.filter((id) => holding.has(id)))],
      [writeAt, () => (read.length > 0 ? holding.add(target) : replaces && holding.delete(target))],
    );
  }
  for (const [, take] of steps.sort(([a], [b]) => a - b)) take();
  return [...holding];
}

it('never clears a copy that a row can still reach, and does clear others', () => {
  let byRuns = 0;
  const property = fc.property(trails, (trail) => {
    const cleared = clearCopies(trail);
    byRuns += [...cleared.values()].filter((one) => 'start' in one).length;
    return !holdingTheRow(trail).some((id) => cleared.has(id));
  });
  fc.assert(property, { seed: 19, numRuns: 10_000 });
  expect(byRuns).toBeGreaterThan(5000);
});

it('a run that has not ended keeps its copy waiting for as long as it can read the row', () => {
  const stream = { target: 'b', sources: ['a'], start: 0, end: Number.POSITIVE_INFINITY, replaces: false };
  const after = (...vouchings) => [...clearCopies({ writes: [stream], vouchings, standing: [] }).keys()];
  expect(after({ target: 'b', at: 1 }, { target: 'a', at: 2 })).toEqual(['a']);
  expect(after({ target: 'a', at: 1 }, { target: 'b', at: 2 })).toEqual(['a', 'b']);
});
