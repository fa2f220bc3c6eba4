import { z } from 'zod';
import { sortedSet } from '@/lib/base/collections';
import type { Tag } from '../event';
import { likeness } from '../near-miss';
import { categoryOfKey, fideslangCategory } from './categories';
import { isTechnical, TOPICS, type Topic, topicOf } from './topics';

/** What a tag says about the record. A `pii` tag's value is `true` or `false`. */
export interface Meaning {
  topic: Topic;
  value: string;
}

/** A person's word on a tag. With no `value` it holds for all of the key's; with no `as` each keeps its own. */
export const storedMappingSchema = z.object({
  key: z.string(),
  value: z.string().nullable(),
  means: z.enum([...TOPICS, 'nothing']),
  as: z.string().nullable(),
});
export type TagMapping = z.infer<typeof storedMappingSchema>;

/** Undefined where the tag is not understood, and empty where it is and says nothing about the record. */
export type Vocabulary = (tag: Pick<Tag, 'key' | 'value'>) => Meaning[] | undefined;

const YES = /^(|true|yes|y|ja|j|1|x)$/i;
export const NO = /^(none|no|n|false|0|nein|keine?|null|n\/a)$/i;
const NOT_PERSONAL = /^(public|[oö]e?ffentlich|internal|intern|open|general|low|unrestricted|non_?sensitive)$/i;
const MAY_BE_PERSONAL =
  /confidential|vertraulich|restricted|sensitive|sensibel|secret|geheim|private|personal|personenbez|pii|phi|high/i;
/** One tag may list several of these. A purpose or a period may hold a comma of its own. */
const LISTS: Topic[] = ['subject_type', 'data_category', 'special_category', 'residency', 'pii', 'classification'];

/** dbt writes a list as JSON or as Python prints it. */
function valuesIn(topic: Topic | null, value: string): string[] {
  const text = value.trim();
  if (/^\[.*\]$/s.test(text))
    return Array.from(text.matchAll(/"([^"]*)"|'([^']*)'|([^[\],\s][^[\],]*)/g), ([, a, b, c]) =>
      (a ?? b ?? c ?? '').trim(),
    );
  return topic && LISTS.includes(topic) ? text.split(/[,;|]/).map((one) => one.trim()) : [text];
}

/** The values of a tag that a person can map one by one. */
export function valuesOfTag({ key, value }: Pick<Tag, 'key' | 'value'>): string[] {
  return sortedSet(valuesIn(topicOf(key), value === key ? 'true' : value));
}

const personal = (value: boolean): Meaning[] => [{ topic: 'pii', value: String(value) }];

function meaningUnder(topic: Topic, value: string): Meaning[] | undefined {
  if (topic === 'pii' || topic === 'semantic_category') {
    if (NO.test(value)) return personal(false);
    return (topic === 'semantic_category' || !YES.test(value) ? categoryOfKey(value) : undefined) ?? personal(true);
  }
  if (topic === 'classification') {
    if (NOT_PERSONAL.test(value) || NO.test(value)) return [];
    return MAY_BE_PERSONAL.test(value) ? personal(true) : undefined;
  }
  // `special_category: true` does not say which, and the record never guesses.
  if (YES.test(value) && !/^\d$/.test(value))
    return topic === 'special_category' || topic === 'data_category' ? personal(true) : undefined;
  if (NO.test(value) && value !== '0') return topic === 'subject_type' ? [{ topic, value: 'none' }] : [];
  return (topic === 'data_category' ? fideslangCategory(value) : undefined) ?? [{ topic, value }];
}

function builtIn(key: string, value: string): Meaning[] | undefined {
  const topic = topicOf(key);
  if (topic) return meaningUnder(topic, value);
  if (isTechnical(key)) return [];
  if (!YES.test(value)) return undefined;
  // A tag of one word.
  if (/^(no|non|not|kein)e?[-_. ]?pii$|^pii\.none$/i.test(key)) return personal(false);
  if (/^(confidential|vertraulich|restricted|pii\.\w+)$/i.test(key)) return personal(true);
  return (
    fideslangCategory(key) ?? (/^class\./i.test(key) ? (categoryOfKey(key.slice(6)) ?? personal(true)) : undefined)
  );
}

export const mappingKey = (key: string, value: string | null): string =>
  JSON.stringify([likeness(key) || key, value?.toLowerCase() ?? null]);

/** The common words for governance, below the organisation's own. */
export function vocabularyOf(mappings: TagMapping[]): Vocabulary {
  const own = new Map(mappings.map((one) => [mappingKey(one.key, one.value), one]));
  return ({ key, value: sent }) => {
    const general = own.size > 0 ? own.get(mappingKey(key, null)) : undefined;
    const topic = general && general.means !== 'nothing' ? general.means : topicOf(key);
    const whole = sent === key ? 'true' : sent;
    const values = own.size > 0 && own.has(mappingKey(key, whole.trim())) ? [whole.trim()] : valuesIn(topic, whole);
    const read = values.map((value) => {
      const mapping = own.size > 0 ? (own.get(mappingKey(key, value)) ?? general) : undefined;
      if (!mapping) return builtIn(key, value);
      // A mapping of the key to one fixed meaning is not meant for `false`.
      if (mapping.means === 'nothing' || (mapping.value === null && mapping.as && NO.test(value))) return [];
      if (mapping.means === 'pii' && mapping.value !== null) return personal(!NO.test(mapping.as ?? 'true'));
      return meaningUnder(mapping.means, mapping.as ?? (YES.test(value) && mapping.value !== null ? key : value));
    });
    return read.length > 0 && read.every((one) => !one) ? undefined : read.flatMap((one) => one ?? []);
  };
}
