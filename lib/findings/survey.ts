import type { ConditionRow } from '@/db/queries/conditions';
import { putConditions, selectConditions } from '@/db/queries/conditions';
import { readValue, writeValue } from '@/db/queries/installation';
import { logSize } from '@/db/queries/log';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import type { Catalogue } from '@/lib/register/catalogue';
import { needsAssessment } from '@/lib/register/completeness';
import type { Dossier } from '@/lib/register/dossier';
import { withProposals } from '@/lib/register/evidence-overlay';
import { CRIMINAL } from '@/lib/register/vocabularies';
import { foldConditions } from './folded-conditions';
import type { Condition } from './rule';
import { RULES } from './rules';
import { loadScene } from './scene';

const FRESH_MS = 60_000;

interface Survey {
  logSize: number;
  at: number;
  /** Names the projections that it looked at. A rebuild may have folded names since. */
  projections?: string;
  /** Activities with data under Art. 9 or 10, or in need of an impact assessment. Their findings weigh more. */
  sensitive: string[];
}

export async function lastSurvey(db: Reader): Promise<Survey> {
  return JSON.parse((await readValue(db, 'survey')) ?? '{"logSize":-1,"at":0,"sensitive":[]}');
}

const isSensitive = oncePer((catalogue: Catalogue) =>
  oncePer(({ document, activity }: Dossier): boolean => {
    const { record } = withProposals(document, activity.differences);
    const special = record.data?.some(
      ({ category }) => category === CRIMINAL || catalogue.find('data', category)?.special,
    );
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

interface Observation {
  survey: Survey;
  holding: { id: string; rule: string; condition: Condition }[];
}

async function observe(db: Reader, now: number): Promise<Observation> {
  const scene = await loadScene(db, now);
  const holding = RULES.flatMap((rule) =>
    (rule.survey?.(scene) ?? []).map((condition) => ({
      id: digest(rule.id, condition.subject),
      rule: rule.id,
      condition,
    })),
  );
  const sensitive = scene.dossiers.filter(isSensitive(scene.catalogue)).map(({ activity }) => activity.id);
  return { holding, survey: { logSize: await logSize(db), at: now, projections: await projectionsOf(db), sensitive } };
}

const projectionsOf = async (db: Reader): Promise<string> => (await readValue(db, 'projections')) ?? '';

async function note(tx: Transaction, { holding, survey }: Observation): Promise<void> {
  const last = await lastSurvey(tx);
  if (last.logSize > survey.logSize) return;
  const stored = byId(await selectConditions(tx));
  const folded = last.projections === survey.projections ? [] : await foldConditions(tx, stored, survey.at);
  const rows = new Map([...stored, ...byId(folded)]);
  const open = byId(holding.map(({ id, rule, condition }) => noted(id, rule, condition, rows.get(id), survey.at)));
  const gone = [...rows.values()]
    .filter(({ id }) => !open.has(id))
    .map((row) => (row.closedAt === null ? { ...row, closedAt: survey.at } : row));
  await putConditions(
    tx,
    [...open.values(), ...gone].filter((row) => row !== stored.get(row.id) && !sameJson(row, stored.get(row.id))),
  );
  await writeValue(tx, 'survey', JSON.stringify(survey));
}

/** For a transaction that wants to see the findings that its own writes would raise. */
export async function surveyWithin(tx: Transaction): Promise<void> {
  await note(tx, await observe(tx, Date.now()));
}

/**
 * Brings the findings about states of affairs up to date, if the log has grown or a minute has passed. Every reader
 * calls it, so whoever holds a receipt sees its effect; the server calls it too, so time alone raises a finding.
 */
export async function survey(store: Store): Promise<void> {
  const [now, last] = [Date.now(), await lastSurvey(store)];
  const same = last.logSize === (await logSize(store)) && last.projections === (await projectionsOf(store));
  if (same && Math.abs(now - last.at) < FRESH_MS) return;
  // Half-rebuilt projections would close every gap.
  const seen = await store.snapshot(async (db) => ((await readValue(db, 'rebuild')) ? null : observe(db, now)));
  if (seen) await store.transaction((tx) => note(tx, seen));
}
