import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { patternSchema } from '@/lib/base/pattern';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { type NamingRule, namingRuleDocuments } from '@/lib/lineage/naming/rules';
import { visible } from '@/lib/lineage/visibility';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { storable } from '@/lib/openlineage/text';
import { statedBy } from '@/lib/register/catalogues/context';
import { changeAndRebuild } from './rebuild';

export const namingRuleSchema = z.strictObject({
  kind: z.enum(['dataset', 'job']),
  namespace: patternSchema,
  name: patternSchema,
  effect: z.enum(['apart', 'together']).describe('The names that fit stay as they were sent, or are all one'),
});
export const listedNamingRuleSchema = namingRuleSchema.extend({ id: z.string(), by: z.string(), at: z.string() });
export type ListedNamingRule = z.infer<typeof listedNamingRuleSchema>;

export async function listNamingRules(db: Reader): Promise<ListedNamingRule[]> {
  const rules = (await namingRuleDocuments.all(db)).map((one) => ({ ...one.body, id: one.id, ...statedBy(one) }));
  return visible(db, rules);
}

export async function addNamingRule(
  store: Store,
  actor: Actor,
  given: NamingRule,
): Promise<{ id: string; rebuilding: boolean }> {
  const rule = {
    ...given,
    namespace: withoutSecrets(storable(given.namespace)),
    name: withoutSecrets(storable(given.name)),
  };
  if (rule.effect === 'together' && !/\p{L}/u.test(rule.name)) throw new HttpError(400, 'refusal.fold-everything');
  const id = digest(rule.kind, rule.namespace, rule.name);
  const rebuilding = await changeAndRebuild(store, async (tx) => {
    await recordAct(tx, actor, { action: 'dataset.naming', changes: [namingRuleDocuments.change(id, rule)] });
    return true;
  });
  return { id, rebuilding };
}

export async function removeNamingRule(
  store: Store,
  actor: Actor,
  id: string,
): Promise<{ id: string; rebuilding: boolean }> {
  const rebuilding = await changeAndRebuild(store, async (tx) => {
    found(await namingRuleDocuments.get(tx, id), 'notFound.rule');
    await recordAct(tx, actor, { action: 'dataset.unnaming', changes: [namingRuleDocuments.change(id, null)] });
    return true;
  });
  return { id, rebuilding };
}
