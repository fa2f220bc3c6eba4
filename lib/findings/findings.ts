import { z } from 'zod';
import { selectFindings, selectLatestOccurrences, tallyOccurrences } from '@/db/queries/findings';
import { selectPlacements } from '@/db/queries/placements';
import type { Reader, Store } from '@/db/store';
import { may, type Principal } from '@/lib/auth/permissions';
import { byId, indexBy, isPresent, sortBy } from '@/lib/base/collections';
import { found } from '@/lib/base/refusal';
import { isoTime } from '@/lib/base/time';
import { recordAct } from '@/lib/evidence/acts';
import type { Revision } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { getRuns, runSchema } from '@/lib/lineage/runs';
import { activityNames } from '@/lib/register/activity-names';
import { activityOfRun, loadAliases } from '@/lib/register/policy';
import { type Decision, decisionDocuments, type decisionSchema, FINDING_STATUSES, statusOf } from './decisions';
import { SEVERITIES, type Subject, subjectSchema } from './rule';
import { RULE_IDS, ruleOf } from './rules';

const decidedSchema = z.object({
  status: z.enum(FINDING_STATUSES),
  reason: z.string(),
  by: z.string(),
  at: z.string(),
});

export const findingSchema = z.object({
  id: z.string(),
  rule: z.enum(RULE_IDS),
  kind: z.enum(['control', 'gap', 'drift']),
  severity: z.enum(SEVERITIES),
  status: z.enum(FINDING_STATUSES),
  subject: subjectSchema,
  occurrences: z.int(),
  activityId: z.string().nullable(),
  firstSeen: z.string(),
  lastSeen: z.string(),
  decision: decidedSchema.nullable(),
});
export type Finding = z.infer<typeof findingSchema>;

export const findingDetailSchema = findingSchema.extend({
  runs: z.array(runSchema),
  decisions: z.array(decidedSchema),
});
export type FindingDetail = z.infer<typeof findingDetailSchema>;

export const findingFilterSchema = z.object({
  rule: z.string().optional(),
  status: z.enum(FINDING_STATUSES).optional(),
  activityId: z.string().optional(),
});

const RUNS_SHOWN = 20;

export function headlineOf({ rule, subject }: Finding, t: Translator): string {
  const { key, values } = ruleOf(rule).headline(subject);
  return t(key, values);
}

function decided({ body, by, at }: Revision<Decision>): z.infer<typeof decidedSchema> {
  return { status: body.status, reason: body.reason, by: by.name, at: isoTime(at) };
}

/** Undecided first, then the gravest, then the newest. With `asOf`, decisions made later are left out. */
export async function loadFindings(
  db: Reader,
  { asOf, ...filter }: { ids?: string[]; jobIds?: string[]; asOf?: number } = {},
): Promise<Finding[]> {
  const all = (await selectFindings(db, filter)).filter((row) => row.firstSeen <= (asOf ?? row.firstSeen));
  const then = byId(
    asOf === undefined
      ? []
      : await tallyOccurrences(
          db,
          all.map(({ id }) => id),
          asOf,
        ),
  );
  const rows = all.map((row) => ({ ...row, ...then.get(row.id) }));
  const decisions = byId(await decisionDocuments.all(db, { ids: rows.map(({ id }) => id), asOf }));
  const placements = indexBy(
    await selectPlacements(db, rows.map((row) => row.jobId).filter(isPresent)),
    (one) => one.jobId,
  );
  const aliases = await loadAliases(db);
  const findings = rows.map((row): Finding => {
    const { id: rule, kind, severity } = ruleOf(row.rule);
    const decision = decisions.get(row.id);
    return {
      id: row.id,
      rule,
      kind,
      severity,
      status: statusOf(decision?.body, row.lastSeen),
      subject: row.subject as Subject,
      occurrences: row.occurrences,
      activityId: activityOfRun(row.purpose, placements.get(row.jobId ?? ''), aliases),
      firstSeen: isoTime(row.firstSeen),
      lastSeen: isoTime(row.lastSeen),
      decision: decision ? decided(decision) : null,
    };
  });
  return sortBy(
    findings,
    (one) => FINDING_STATUSES.indexOf(one.status),
    (one) => -SEVERITIES.indexOf(one.severity),
    (one) => -Date.parse(one.lastSeen),
    (one) => one.id,
  );
}

async function visibleTo(db: Reader, principal: Principal, findings: Finding[]): Promise<Finding[]> {
  if (may(principal, 'findings:read-all')) return findings;
  const activities = await activityNames(db);
  return findings.filter((finding) => activities.get(finding.activityId ?? '')?.ownerId === principal.id);
}

export async function listFindings(
  db: Reader,
  principal: Principal,
  { rule, status, activityId }: z.infer<typeof findingFilterSchema> = {},
): Promise<Finding[]> {
  return (await visibleTo(db, principal, await loadFindings(db))).filter(
    (one) =>
      (!rule || one.rule === rule) &&
      (!status || one.status === status) &&
      (!activityId || one.activityId === activityId),
  );
}

export async function getFinding(db: Reader, principal: Principal, id: string): Promise<FindingDetail> {
  const [finding] = await visibleTo(db, principal, await loadFindings(db, { ids: [id] }));
  const occurrences = await selectLatestOccurrences(db, id, RUNS_SHOWN);
  return {
    ...found(finding, 'notFound.finding'),
    runs: await getRuns(
      db,
      occurrences.map((one) => one.runKey),
    ),
    decisions: (await decisionDocuments.history(db, id)).map(decided).reverse(),
  };
}

export function decideFinding(
  store: Store,
  principal: Principal,
  id: string,
  decision: z.infer<typeof decisionSchema>,
): Promise<FindingDetail> {
  return store.transaction(async (tx) => {
    const { lastSeen } = found((await selectFindings(tx, { ids: [id] }))[0], 'notFound.finding');
    await recordAct(tx, principal, {
      action: 'finding.decide',
      changes: [decisionDocuments.change(id, { ...decision, coversUntil: lastSeen })],
    });
    return getFinding(tx, principal, id);
  });
}
