import type { Name } from '@/lib/openlineage/naming';

function inner<Value>(outer: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  const map = outer.get(key) ?? new Map<string, Value>();
  if (map.size === 0) outer.set(key, map);
  return map;
}

/**
 * A pure function of a name, with its answers kept for `capacity` characters of names: events name the same few
 * thousands of times. The maps are nested because a joined key would be built and hashed at every call.
 */
export function oncePerName<Value>(
  capacity: number,
  work: (name: Name) => Value,
  isWorthKeeping: (value: Value) => boolean = () => true,
): (name: Name) => Value {
  const known = new Map<string, Map<string, Map<string, Value>>>();
  let held = 0;
  return (sent) => {
    const { namespace, name } = sent;
    const environment = sent.environment ?? '';
    const kept = known.get(environment)?.get(namespace)?.get(name);
    if (kept !== undefined) return kept;
    const value = work(sent);
    const weight = namespace.length + name.length;
    if (weight > capacity || !isWorthKeeping(value)) return value;
    if (held + weight > capacity) {
      known.clear();
      held = 0;
    }
    inner(inner(known, environment), namespace).set(name, value);
    held += weight;
    return value;
  };
}
