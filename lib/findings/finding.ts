import { z } from 'zod';
import { groupBy } from '@/lib/base/collections';
import { isoDate, isoTime } from '@/lib/base/time';
import { actorSchema } from '@/lib/evidence/audit-events';
import type { Revision } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { nameSchema } from '@/lib/openlineage/naming';
import type { Decision } from './decisions/decisions';
import { FINDING_STATUSES, isPending } from './decisions/decisions';
import { KINDS, subjectSchema } from './rule';
import { RULE_IDS } from './rules';
import { SEVERITIES } from './severity';

const optional = z.string().nullable();

export const decidedSchema = z.object({
  status: z.enum(FINDING_STATUSES),
  reason: z.string(),
  expiresOn: optional,
  by: z.string(),
  at: z.string(),
});

export const findingSchema = z.object({
  id: z.string(),
  rule: z.enum(RULE_IDS),
  kind: z.enum(KINDS),
  severity: z.enum(SEVERITIES),
  status: z.enum(FINDING_STATUSES),
  recovered: z.boolean().describe('The control has worked since. The finding still waits for a decision.'),
  subject: subjectSchema,
  headline: z.string(),
  destination: nameSchema.optional().describe('Where an unassigned job sends personal data'),
  details: z.array(z.string()),
  incidentId: z.string().describe('Shared by findings that are one thing to decide'),
  occurrences: z.int(),
  activityId: optional,
  firstSeen: z.string(),
  lastSeen: z.string(),
  decision: decidedSchema.nullable(),
  assignee: actorSchema.nullable(),
  dueOn: optional,
});
export type Finding = z.infer<typeof findingSchema>;

export function decided({ body, by, at }: Revision<Decision>): z.infer<typeof decidedSchema> {
  return { status: body.status, reason: body.reason, expiresOn: body.expiresOn ?? null, by: by.name, at: isoTime(at) };
}

export function decisionInWords({ status, expiresOn, reason }: z.infer<typeof decidedSchema>, t: Translator): string {
  return `${expiresOn ? t('finding.acceptedUntil', { date: t.date(expiresOn) }) : t(`findingStatus.${status}`)}: ${reason}`;
}

export function isOverdue(finding: Finding, now: number): boolean {
  return isPending(finding) && finding.dueOn !== null && finding.dueOn < isoDate(now);
}

/** Each incident's findings, in the order given. The first of each stands for it. */
export function incidentsOf(findings: Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, (one) => one.incidentId).values()] as [Finding, ...Finding[]][];
}

export function incidentHeadline({ headline }: Finding, findings: number, t: Translator): string {
  return findings > 1 ? t('finding.andMore', { headline, count: findings - 1 }) : headline;
}
