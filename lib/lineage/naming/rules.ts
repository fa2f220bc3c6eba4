import { z } from 'zod';
import { selectReusedIds } from '@/db/queries/datasets';
import { selectLatestBodies } from '@/db/queries/documents';
import type { Reader } from '@/db/store';
import { oncePerText } from '@/lib/base/memo';
import { fitsPattern } from '@/lib/base/pattern';
import { collection, onceWhileSettled } from '@/lib/evidence/documents';
import { fitsNamespace } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import {
  storedMappingSchema,
  type TagMapping,
  type Vocabulary,
  vocabularyOf,
} from '@/lib/openlineage/vocabulary/meaning';

/** A person's word on the names that fit a pattern: they stay as they were sent, or are all one. */
const storedRuleSchema = z.object({
  kind: z.enum(['dataset', 'job']),
  namespace: z.string(),
  name: z.string(),
  effect: z.enum(['apart', 'together']),
});
export type NamingRule = z.infer<typeof storedRuleSchema>;

export const namingRuleDocuments = collection('naming-rule', storedRuleSchema);
export const tagMappingDocuments = collection('tag-mapping', storedMappingSchema);

/** How events are read. It is the same object for as long as nothing in it changes. */
export interface Rules {
  /** The newest rule that fits any of these spellings. */
  ruleFor(kind: NamingRule['kind'], ...spellings: Name[]): NamingRule | undefined;
  vocabulary: Vocabulary;
  /** The ids of names that have stood for several tables in turn. */
  reused: Set<string>;
}

const fits = (rule: Name, { namespace, name }: Name): boolean =>
  fitsNamespace(rule.namespace, namespace) && fitsPattern(rule.name, name);

const rulesIn = oncePerText(2 ** 22, (text): Rules => {
  const [documents, reused] = JSON.parse(text) as [{ kind: string; body: unknown }[], string[]];
  const bodies = (kind: string): unknown[] => documents.filter((one) => one.kind === kind).map(({ body }) => body);
  const rules = bodies(namingRuleDocuments.kind) as NamingRule[];
  return {
    ruleFor: (kind, ...spellings) =>
      rules.findLast((rule) => rule.kind === kind && spellings.some((one) => fits(rule, one))),
    vocabulary: vocabularyOf(bodies(tagMappingDocuments.kind) as TagMapping[]),
    reused: new Set(reused),
  };
});

export const STANDARD_RULES: Rules = rulesIn('[[],[]]');

export async function loadRules(db: Reader): Promise<Rules> {
  const kinds = [namingRuleDocuments.kind, tagMappingDocuments.kind];
  return rulesIn(JSON.stringify([await selectLatestBodies(db, kinds), await selectReusedIds(db)]));
}

export const loadVocabulary = onceWhileSettled(
  async (db, asOf): Promise<Vocabulary> =>
    vocabularyOf((await tagMappingDocuments.all(db, { asOf })).map(({ body }) => body)),
);
