import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, indexBy, required } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import { collection, onceWhileSettled } from '@/lib/evidence/documents';
import { activityNames } from '@/lib/register/activities/names';
import { statedBy } from '@/lib/register/catalogues/context';
import type { Rule } from '../rule';
import { RULE_IDS, ruleOf } from '../rules';
import type { Severity } from '../severity';
import { SEVERITIES } from '../severity';

export const tuningSchema = z.strictObject({
  rule: z.enum(RULE_IDS),
  activityId: z.string().nullable().default(null).describe('Null for all activities that have no setting of their own'),
  state: z.enum(['on', 'off']),
  severity: z.enum(SEVERITIES).nullable().default(null).describe('In place of the one worked out'),
  threshold: z.coerce.number().min(1).max(10_000).nullable().default(null),
  reason: z.string().trim().min(1).max(5000),
});
export type Tuning = z.infer<typeof tuningSchema>;
export const listedTuningSchema = tuningSchema.extend({ id: z.string(), by: z.string(), at: z.string() });
export type ListedTuning = z.infer<typeof listedTuningSchema>;

export type SettingOf = (
  rule: Rule,
  activityId: string | null,
) => { enabled: boolean; threshold: number; severity: Severity | null };

export const tuningDocuments = collection('rule-tuning', tuningSchema);

export async function listTunings(db: Reader, asOf?: number): Promise<ListedTuning[]> {
  return (await tuningDocuments.all(db, { asOf })).map((one) => ({ ...one.body, id: one.id, ...statedBy(one) }));
}

export const loadRuleSettings = onceWhileSettled(async (db, asOf): Promise<SettingOf> => {
  const byRule = groupBy(await listTunings(db, asOf), ({ rule }): string => rule);
  const tunings = new Map([...byRule].map(([rule, own]) => [rule, indexBy(own, ({ activityId }) => activityId)]));
  return (rule, activityId) => {
    const own = tunings.get(rule.id)?.get(activityId);
    const general = tunings.get(rule.id)?.get(null);
    const state = (own ?? general)?.state;
    return {
      enabled: state ? state === 'on' : !rule.offByDefault,
      threshold: own?.threshold ?? general?.threshold ?? rule.threshold ?? 1,
      severity: own?.severity ?? general?.severity ?? null,
    };
  };
});

export function tuneRule(store: Store, actor: Actor, tuning: Tuning): Promise<ListedTuning> {
  if (tuning.threshold !== null && !ruleOf(tuning.rule).threshold)
    throw new HttpError(400, 'refusal.no-threshold', { rule: tuning.rule });
  const id = digest(tuning.rule, tuning.activityId);
  return store.transaction(async (tx) => {
    if (tuning.activityId)
      found((await activityNames(tx, [tuning.activityId])).get(tuning.activityId), 'notFound.activity');
    await recordAct(tx, actor, { action: 'finding-rule.tune', changes: [tuningDocuments.change(id, tuning)] });
    return required(byId(await listTunings(tx)).get(id), 'tuning');
  });
}

export function resetRule(store: Store, actor: Actor, id: string): Promise<ListedTuning> {
  return store.transaction(async (tx) => {
    const tuning = found(byId(await listTunings(tx)).get(id), 'notFound.rule');
    await recordAct(tx, actor, { action: 'finding-rule.reset', changes: [tuningDocuments.change(id, null)] });
    return tuning;
  });
}
