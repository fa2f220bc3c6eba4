export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The last item with a key wins. */
export function indexBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T> {
  const index = new Map<K, T>();
  for (const item of items) index.set(keyOf(item), item);
  return index;
}

export function byId<T extends { id: string }>(items: Iterable<T>): Map<string, T> {
  return indexBy(items, (item) => item.id);
}

/** One field of each item that has it. */
export function pluck<T, Key extends keyof T>(items: Iterable<T>, key: Key): NonNullable<T[Key]>[] {
  return [...items].map((item) => item[key]).filter(isPresent) as NonNullable<T[Key]>[];
}

export const idsOf = <Id>(items: Iterable<{ id: Id }>): Id[] => [...items].map(({ id }) => id);

export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...indexBy(items, keyOf).values()];
}

export function uniqueById<T extends { id: string }>(items: Iterable<T>): T[] {
  return [...byId(items).values()];
}

export function mapValues<K, T, U>(map: Iterable<[K, T]>, convert: (value: T, key: K) => U): Map<K, U> {
  return new Map([...map].map(([key, value]) => [key, convert(value, key)]));
}

export function mapFrom<K, U>(keys: Iterable<K>, valueFor: (key: K) => U): Map<K, U> {
  return new Map([...keys].map((key) => [key, valueFor(key)]));
}

export function sumOf<Key extends string>(items: Record<Key, number>[], key: Key): number {
  return items.reduce((sum, item) => sum + item[key], 0);
}

export function sortedSet(items: Iterable<string>): string[] {
  return [...new Set(items)].sort();
}

/** Orders by code unit, so that the result does not depend on the machine's locale. */
export function sortBy<T>(items: Iterable<T>, ...keys: ((item: T) => string | number)[]): T[] {
  const keyed = [...items].map((item) => ({ item, values: keys.map((key) => key(item)) }));
  keyed.sort((a, b) => {
    for (let at = 0; at < keys.length; at++) {
      const left = a.values[at] as string | number;
      const right = b.values[at] as string | number;
      if (left !== right) return left < right ? -1 : 1;
    }
    return 0;
  });
  return keyed.map(({ item }) => item);
}

export function sortByFields<T extends Record<Key, string | number>, Key extends keyof T>(
  items: Iterable<T>,
  ...fields: Key[]
): T[] {
  return sortBy(items, ...fields.map((field) => (item: T) => item[field]));
}

export function isPresent<T>(value: T | null | undefined): value is T {
  return value !== null && value !== undefined;
}

/** For lookups that cannot miss. Failing loudly beats passing `undefined` on. */
export function required<T>(value: T | null | undefined, what: string): T {
  if (!isPresent(value)) throw new Error(`${what} is missing`);
  return value;
}

export function sameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Union-find: a function from each id to one id of the group that `pairs` connect it to. */
export function connect(pairs: [string, string][]): (id: string) => string {
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => {
    let leader = id;
    for (let next = leaders.get(leader); next; next = leaders.get(leader)) leader = next;
    if (leader !== id) leaders.set(id, leader);
    return leader;
  };
  for (const [a, b] of pairs) if (leaderOf(a) !== leaderOf(b)) leaders.set(leaderOf(a), leaderOf(b));
  return leaderOf;
}
