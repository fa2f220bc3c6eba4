import type { ConditionRow } from '@/db/queries/conditions';
import { putConditions, selectConditions } from '@/db/queries/conditions';
import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { byId, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import type { Catalogue } from '@/lib/register/catalogue';
import { needsAssessment } from '@/lib/register/completeness';
import type { Dossier } from '@/lib/register/dossier';
import { withProposals } from '@/lib/register/evidence-overlay';
import type { Condition } from './rule';
import { RULES } from './rules';
import { loadScene } from './scene';

const FRESH_MS = 60_000;

interface Survey {
  logSize: number;
  at: number;
  /** Activities with data under Art. 9 or 10, or in need of an impact assessment. Their findings weigh more. */
  sensitive: string[];
}

export async function lastSurvey(db: Reader): Promise<Survey> {
  return JSON.parse((await readValue(db, 'survey')) ?? '{"logSize":-1,"at":0,"sensitive":[]}');
}

const isSensitive = oncePer((catalogue: Catalogue) =>
  oncePer(({ document, activity }: Dossier): boolean => {
    const { record } = withProposals(document, activity.differences);
    const special = record.data?.some(({ category }) => catalogue.find('data', category)?.special);
    return Boolean(
      special || record.specialCategories?.length || record.criminalData?.length || needsAssessment(record),
    );
  }),
);

function noted(
  id: string,
  rule: string,
  { subject, activityId, at, runKey, ...account }: Condition,
  held: ConditionRow | undefined,
  now: number,
): ConditionRow {
  const renewed = !held || (at === undefined ? held.closedAt !== null : at > held.lastSeen);
  return {
    id,
    rule,
    subject,
    account,
    activityId,
    runKey: runKey ?? null,
    occurrences: (held?.occurrences ?? 0) + Number(renewed),
    firstSeen: held?.firstSeen ?? at ?? now,
    lastSeen: renewed ? (at ?? now) : held.lastSeen,
    closedAt: null,
  };
}

/**
 * Brings the findings about states of affairs up to date, if the log has grown or a minute has passed. Every reader
 * calls it, so whoever holds a receipt sees its effect; the server calls it too, so time alone raises a finding.
 */
export async function survey(store: Store): Promise<void> {
  const [now, last] = [Date.now(), await lastSurvey(store)];
  if (last.logSize === (await logSize(store)) && Math.abs(now - last.at) < FRESH_MS) return;
  // Half-rebuilt projections would close every gap.
  const seen = await store.snapshot(async (db) =>
    (await readValue(db, 'rebuild')) ? null : { size: await logSize(db), scene: await loadScene(db, now) },
  );
  if (!seen) return;
  const { size, scene } = seen;
  const holding = RULES.flatMap((rule) =>
    (rule.survey?.(scene) ?? []).map((condition) => ({
      id: digest(rule.id, condition.subject),
      rule: rule.id,
      condition,
    })),
  );
  const sensitive = scene.dossiers.filter(isSensitive(scene.catalogue)).map(({ activity }) => activity.id);

  await store.transaction(async (tx) => {
    if ((await lastSurvey(tx)).logSize > size) return;
    const [held, ids] = [byId(await selectConditions(tx)), new Set(holding.map(({ id }) => id))];
    const open = holding.map(({ id, rule, condition }) => noted(id, rule, condition, held.get(id), now));
    const gone = [...held.values()].filter(({ id, closedAt }) => closedAt === null && !ids.has(id));
    await putConditions(tx, [
      ...open.filter((row) => !sameJson(row, held.get(row.id))),
      ...gone.map((row) => ({ ...row, closedAt: now })),
    ]);
    await writeValue(tx, 'survey', JSON.stringify({ logSize: size, at: now, sensitive } satisfies Survey));
  });
}
