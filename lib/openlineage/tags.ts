import type { Tag } from './event';
import { type Facet, isObject } from './facets';
import { withoutSecrets } from './secrets';
import { storable } from './text';

const LONGEST_NESTED = 5000;
const DEEPEST_NESTED = 5;

/** Airflow's default owner, and what it sends where that word is masked as a password. */
const NOBODY = /^(airflow|\*+)$/i;

/** Where a tag is one word, Airflow sends it as key and value, and dbt with the value `true`. */
function readTag({ key, value, field }: Tag): Tag {
  const word = value === key || value === '' || value.toLowerCase() === 'true';
  const [, first, rest] = (word && /^([^:=]+)[:=](?!\/\/)(.+)$/s.exec(key)) || [];
  return first && rest
    ? { key: first.trim(), value: withoutSecrets(rest.trim()), field }
    : { key: withoutSecrets(key), value: withoutSecrets(value), field };
}

function jsonObjectIn(text: string): unknown {
  try {
    return text.startsWith('{') && text.length < LONGEST_NESTED ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** dbt-ol sends nested `meta` as JSON text under its outer key. */
function flatten(tag: Tag, nested: unknown, depth: number): Tag[] {
  if (!isObject(nested) || depth === 0) return [tag];
  return Object.entries(nested).flatMap(([key, part]) => {
    const value = storable(typeof part === 'string' ? part : JSON.stringify(part));
    return flatten({ ...tag, key: `${tag.key}.${storable(key)}`, value }, part, depth - 1);
  });
}

export function readTags({ tags }: Facet<'tags'>): Tag[] {
  return tags.flatMap((tag) => flatten(tag, jsonObjectIn(tag.value), DEEPEST_NESTED)).map(readTag);
}

/** Owners count as tags, so that they add up and are taken back in the same way. */
export function readOwners({ owners }: Facet<'ownership'>): Tag[] {
  return (owners ?? [])
    .filter(({ name }) => !NOBODY.test(name))
    .map(({ name }) => ({ key: 'owner', value: name.replace(/^(user|team|group|person):/i, ''), field: null }));
}
