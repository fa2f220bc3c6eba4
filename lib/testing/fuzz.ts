import fc from 'fast-check';

const pathsIn = (value, path = []) => [
  path,
  ...(value && typeof value === 'object'
    ? Object.entries(value).flatMap(([key, part]) => pathsIn(part, [...path, key]))
    : []),
];

/** A JSON value with a few of its parts replaced by something else, or removed. */
export function damagedJson(sample) {
  const junk = fc.oneof(
    fc.constantFrom(undefined, null, {}, [], [null], [[]], '', '\0', '\ud800', '__proto__', 1e308, true),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const edits = fc.array(fc.tuple(fc.constantFrom(...pathsIn(sample).slice(1)), junk), { minLength: 1, maxLength: 3 });
  return edits.map((list) => {
    const copy = JSON.parse(JSON.stringify(sample));
    for (const [path, value] of list) {
      const holder = path.slice(0, -1).reduce((part, key) => part?.[key], copy);
      if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(value);
    }
    return copy;
  });
}

/** The bytes with a few changed, and perhaps cut short. */
export function damagedBytes(sample, from = 0, to = sample.length) {
  const place = fc.noBias(fc.integer({ min: from, max: to - 1 }));
  return fc
    .tuple(
      fc.array(fc.tuple(place, fc.integer({ min: 1, max: 255 })), { minLength: 1, maxLength: 4 }),
      fc.option(place, { freq: 2 }),
    )
    .map(([edits, cut]) => {
      const copy = Buffer.from(sample);
      for (const [at, mask] of edits) copy[at] = sample[at] ^ mask;
      return copy.subarray(0, cut ?? copy.length);
    });
}

/** CI runs the short form. `FUZZ=20` runs twenty times as many cases. */
export const fuzzing = (numRuns) => ({ seed: 30, numRuns: numRuns * Number(process.env.FUZZ ?? 1) });
