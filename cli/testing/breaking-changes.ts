const PROSE = ['summary', 'description', 'info'];
const BOUNDS = /^(min|max)(imum|Items|Length)$/;

/** What a program written against the `released` OpenAPI document could trip over in the `present` one. */
export function breakingChanges(released, present, path = []) {
  const here = [path.join(' ')];
  const key = path.at(-1);
  const isName = path.at(-2) === 'properties';
  if (PROSE.includes(key) && !isName) return [];
  if (path.includes('requestBody') && BOUNDS.test(key) && !isName) return isLooser(key, released, present) ? [] : here;
  if (path.includes('requestBody') && key === 'format' && !isName && present === undefined) return [];
  if (released === null || typeof released !== 'object') return released === present ? [] : here;
  if (present === null || typeof present !== 'object') return here;
  if (Array.isArray(released)) {
    const added = present.filter((one) => one.required === true && !released.some(({ name }) => name === one.name));
    const lost = released.flatMap((one, index) =>
      present.some((other) => breakingChanges(one, other, [...path, index]).length === 0)
        ? []
        : `${here} ${one.name ?? (typeof one === 'object' ? index : one)}`,
    );
    return [...lost, ...added.map(({ name }) => `${here} ${name}`)];
  }
  // In a request, fewer required fields do no harm, and more do.
  if (path.includes('requestBody') && released.properties && key !== 'properties') {
    const demanded = (present.required ?? []).filter((name) => !released.required?.includes(name));
    const { required: _, ...rest } = released;
    return [...demanded.map((name) => `${here} ${name}`), ...inParts(rest, present, path)];
  }
  return inParts(released, present, path);
}

const inParts = (released, present, path) =>
  Object.entries(released).flatMap(([key, part]) => breakingChanges(part, present[key], [...path, key]));

const isLooser = (key, released, present) =>
  present === undefined || (key.startsWith('min') ? present <= released : present >= released);
