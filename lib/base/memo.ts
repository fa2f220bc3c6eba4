/** Works a value out once per object, for as long as that object lives. The object must not change. */
export function oncePer<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}

/** Keeps values until their weights add up to `capacity`, and then starts again. */
export function boundedMemo<Value>(capacity: number): {
  get(key: string): Value | undefined;
  set(key: string, value: Value, weight: number): void;
} {
  const known = new Map<string, Value>();
  let held = 0;
  return {
    get: (key) => known.get(key),
    set(key, value, weight) {
      if (weight > capacity) return;
      if (held + weight > capacity) {
        known.clear();
        held = 0;
      }
      known.set(key, value);
      held += weight;
    },
  };
}

/** A pure function of one text, with its answers kept for `capacity` characters of texts. */
export function oncePerText<Value>(capacity: number, work: (text: string) => Value): (text: string) => Value {
  const known = boundedMemo<Value>(capacity);
  return (text) => {
    const held = known.get(text);
    if (held !== undefined) return held;
    const value = work(text);
    known.set(text, value, text.length);
    return value;
  };
}
