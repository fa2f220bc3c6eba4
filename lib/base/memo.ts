/** Works a value out once per object, for as long as that object lives. The object must not change. */
export function oncePer<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as Value;
  };
}

/** A pure function of one text. Its answers are kept until their texts add up to `capacity` characters, and then it starts again. */
export function oncePerText<Value>(capacity: number, work: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  let held = 0;
  return (text) => {
    const kept = known.get(text);
    if (kept !== undefined) return kept;
    const value = work(text);
    if (text.length > capacity) return value;
    if (held + text.length > capacity) {
      known.clear();
      held = 0;
    }
    known.set(text, value);
    held += text.length;
    return value;
  };
}
