import { z } from 'zod';
import { groupBy, idsOf, sortBy } from '@/lib/base/collections';
import { DAY_MS, isoDate, isoTimeOrNull } from '@/lib/base/time';
import type { Translator } from '@/lib/language/translate';
import { isPending } from '../decisions/decisions';
import type { Finding } from '../finding';
import { findingSchema, incidentHeadline, incidentsOf, isOverdue } from '../finding';

export const TOPICS = ['new', 'overdue', 'recurring', 'expiring', 'carried'] as const;
const NOTICE_DAYS = 31;
const MONTHS = 12;

const itemSchema = findingSchema.extend({
  ids: z.array(z.string()).describe('All findings of the incident'),
  findings: z.array(findingSchema).default([]).describe('The same in full. Earlier meetings lack them.'),
});
export type AgendaItem = z.infer<typeof itemSchema>;

export const agendaSchema = z.object({
  since: z.string().nullable().describe('When the last meeting was closed'),
  topics: z.record(z.enum(TOPICS), z.array(itemSchema)),
  decided: z.array(itemSchema).describe('Decided since the last meeting'),
  trend: z
    .array(z.object({ month: z.string(), control: z.int(), gap: z.int(), drift: z.int() }))
    .describe('New incidents'),
});
export type Agenda = z.infer<typeof agendaSchema>;

/** When a meeting was closed, and the latest occurrence of each finding that it had before it. */
export interface Previous {
  at: number;
  known: Record<string, string>;
}

const items = (findings: Finding[], t: Translator): AgendaItem[] =>
  incidentsOf(findings).map((all) => ({
    ...all[0],
    headline: incidentHeadline(all[0], all.length, t),
    ids: idsOf(all),
    findings: all,
  }));

export const findingsOn = ({ topics }: Agenda): Finding[] =>
  Object.values(topics).flatMap((own) => own.flatMap(({ findings }) => findings));

export function isDecidedSince({ decision }: Finding, previous: Previous | undefined): boolean {
  return decision !== null && Date.parse(decision.at) > (previous?.at ?? 0);
}

function trendOf(findings: Finding[], now: number): Agenda['trend'] {
  const today = new Date(now);
  const began = groupBy(
    incidentsOf(sortBy(findings, (one) => Date.parse(one.firstSeen))),
    ([{ kind, firstSeen }]) => `${firstSeen.slice(0, 7)} ${kind}`,
  );
  return Array.from({ length: MONTHS }, (_, index) => {
    const month = isoDate(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - (MONTHS - 1) + index)).slice(0, 7);
    const count = (kind: Finding['kind']): number => began.get(`${month} ${kind}`)?.length ?? 0;
    return { month, control: count('control'), gap: count('gap'), drift: count('drift') };
  });
}

/** "New" is what the last meeting did not have, so a failure that is reported late is not missed. Each finding stands once. */
export function agendaOf(all: Finding[], previous: Previous | undefined, now: number, t: Translator): Agenda {
  const findings = all.filter(({ status }) => status !== 'muted');
  const decidedSince = (finding: Finding): boolean => isDecidedSince(finding, previous);
  const topicOf = (finding: Finding): (typeof TOPICS)[number] | null => {
    const { id, status, decision, lastSeen } = finding;
    const known = previous?.known[id];
    if (status === 'closed') return null;
    if (isOverdue(finding, now)) return 'overdue';
    if (!known) return 'new';
    if (decision?.expiresOn && decision.expiresOn <= isoDate(now + NOTICE_DAYS * DAY_MS)) return 'expiring';
    if (!isPending(finding) && !decidedSince(finding)) return null;
    return known === lastSeen ? 'carried' : 'recurring';
  };
  const byTopic = groupBy(findings, topicOf);
  const apart = (list: Finding[]): AgendaItem[] =>
    [...groupBy(list, ({ status, decision }) => `${status} ${decision?.at}`).values()].flatMap((own) => items(own, t));
  return {
    since: isoTimeOrNull(previous?.at),
    topics: Object.fromEntries(TOPICS.map((topic) => [topic, apart(byTopic.get(topic) ?? [])])) as Agenda['topics'],
    decided: apart(all.filter(decidedSince)),
    trend: trendOf(findings, now),
  };
}
