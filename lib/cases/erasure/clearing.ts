import { groupBy, sortBy } from '@/lib/base/collections';

/** One run's work on one copy. It may read and write at any moment between its start and its end. */
export interface Write {
  target: string;
  /** The copies that it reads. */
  sources: string[];
  start: number;
  /** Infinite while it is under way. */
  end: number;
  /** It completed, and left nothing of what the copy held. */
  replaces: boolean;
}

export interface Vouching {
  target: string;
  at: number;
}

export interface Trail<W extends Write, V extends Vouching> {
  writes: W[];
  vouchings: V[];
  /** Views and flows that no run reports: whatever reaches the source may reach the target. */
  standing: { from: string; to: string }[];
}

/**
 * The copies that the person's rows cannot be in any more, each with what cleared it. All begin uncleared, and every
 * doubt about the order of two things counts against clearing.
 */
export function clearCopies<W extends Write, V extends Vouching>(trail: Trail<W, V>): Map<string, W | V> {
  const cleared = new Map<string, W | V>();
  const fedBy = groupBy(trail.standing, ({ to }) => to);
  const feeds = groupBy(trail.standing, ({ from }) => from);
  const sourcesOf = (write: W): string[] => [
    ...write.sources,
    ...(fedBy.get(write.target) ?? []).map(({ from }) => from),
  ];
  const setIn = (sets: Map<string, Set<W>>, id: string): Set<W> =>
    sets.get(id) ?? sets.set(id, new Set()).get(id) ?? new Set();
  /** By copy: the writes under way that read it, and those that may be putting the rows into it. */
  const [reading, carrying] = [new Map<string, Set<W>>(), new Map<string, Set<W>>()];
  const lastCarried = new Map<string, number>();

  const carry = (first: W): void => {
    setIn(carrying, first.target).add(first);
    for (const pending = [first.target]; pending.length > 0; ) {
      const id = pending.pop() ?? '';
      if (!cleared.delete(id)) continue;
      for (const { to } of feeds.get(id) ?? []) pending.push(to);
      for (const write of setIn(reading, id)) {
        setIn(carrying, write.target).add(write);
        pending.push(write.target);
      }
    }
  };
  const begin = (write: W): void => {
    for (const id of sourcesOf(write)) setIn(reading, id).add(write);
    if (sourcesOf(write).some((id) => !cleared.has(id))) carry(write);
  };
  const finish = (write: W): void => {
    const { target, start, end, replaces } = write;
    for (const id of sourcesOf(write)) setIn(reading, id).delete(write);
    const others = setIn(carrying, target);
    if (others.has(write)) {
      carry(write);
      others.delete(write);
      lastCarried.set(target, end);
    } else if (replaces && others.size === 0 && (lastCarried.get(target) ?? -1) < start && !cleared.has(target))
      cleared.set(target, write);
  };
  const vouch = (vouching: V): void => {
    const { target } = vouching;
    const own = setIn(carrying, target);
    // A person's word ends what a run that never reported its end had read, but not what it still can read.
    for (const write of own)
      if (write.end === Number.POSITIVE_INFINITY && write.sources.every((id) => id === target || cleared.has(id)))
        own.delete(write);
    if (own.size === 0) cleared.set(target, vouching);
  };

  const steps = [
    ...trail.writes.map((write) => ({ at: write.start, rank: 0, take: () => begin(write) })),
    ...trail.writes.map((write) => ({ at: write.end, rank: 1, take: () => finish(write) })),
    ...trail.vouchings.map((one) => ({ at: one.at, rank: 2, take: () => vouch(one) })),
  ].filter(({ at }) => Number.isFinite(at));
  for (const { take } of sortBy(
    steps,
    ({ at }) => at,
    ({ rank }) => rank,
  ))
    take();
  return cleared;
}
