import type { FindingStateRow } from '@/db/queries/finding-states';
import { DAY_MS, isoTime } from '@/lib/base/time';
import { historyOf } from '@/lib/evidence/history';
import { type Translator, translators } from '@/lib/language/translate';
import { datasetIdOf, jobIdOf } from '@/lib/lineage/identity';
import { FINDING_STATUSES, type FindingStatus, isPending } from '../decisions/decisions';
import type { Finding } from '../finding';
import type { Details, Subject } from '../rule';
import { type RuleId, ruleOf } from '../rules';
import { SEVERITIES, type Severity } from '../severity';

/** What a rule has seen of one subject, before anybody decides on it. */
export interface Observation {
  id: string;
  rule: RuleId;
  subject: Subject;
  details: Details;
  activityId: string | null;
  /** Of the latest occurrence, for a rule on runs. */
  purpose: string | null;
  runKey: string | null;
  occurrences: number;
  firstSeen: number;
  lastSeen: number;
  closedAt: number | null;
}

/** A finding in no language. */
export interface FindingState extends Observation, Pick<Finding, 'recovered' | 'decision' | 'dueOn'> {
  severity: Severity;
  /** Empty where another finding has taken its place. */
  status: FindingStatus | '';
  assigneeId: string | null;
  /** Findings that share one of these are one incident. */
  causes: string[];
}

export const findingHistory = historyOf<FindingState>('finding');

export const ownerOf = ({ job, dataset, activityId }: Subject): string =>
  job ? jobIdOf(job) : dataset ? datasetIdOf(dataset) : (activityId ?? '');

/** With its fields in one order, so that equal states have equal digests. */
export function stateIn(row: FindingState | FindingStateRow): FindingState {
  const { id, rule, subject, details, activityId, purpose, runKey, occurrences, firstSeen, lastSeen, closedAt } = row;
  const { severity, status, recovered, decision, assigneeId, dueOn, causes } = row;
  return {
    id,
    rule,
    subject,
    details,
    activityId,
    purpose,
    runKey,
    occurrences,
    firstSeen,
    lastSeen,
    closedAt,
    severity,
    status,
    recovered,
    decision,
    assigneeId,
    dueOn,
    causes,
  } as FindingState;
}

const NAMED = 2;

function inShort(items: string[], t: Translator): string {
  const named = items.slice(0, NAMED).join('; ');
  return items.length > NAMED ? `${named}; ${t('finding.moreData', { count: items.length - NAMED })}` : named;
}

function headlineOf({ rule, subject: { job, dataset, commit }, details }: Observation, t: Translator): string {
  return t.own(ruleOf(rule).texts.headline, {
    job: job?.name ?? '',
    subject: (dataset ?? job)?.name ?? '',
    commit: commit?.slice(0, 8) ?? '',
    activity: details.activity ?? '',
    source: details.source ?? '',
    data: inShort(details.data?.[t.language] ?? [], t),
    destination: details.destination?.namespace ?? '',
    stake: details.destination ? 'sends' : details.data ? 'touches' : details.severity === 'low' ? 'warns' : 'none',
    certainty: details.suggested ? 'suggested' : 'known',
  });
}

/**
 * Undecided first, then the gravest, then the newest day. A DAG fails after its task, so within a day the earlier
 * finding is the likelier cause, and leads its incident.
 */
export function sortKeyOf({ id, status, severity, lastSeen }: FindingState): string {
  const day = Math.floor(lastSeen / DAY_MS);
  const standing = status === '' || isPending({ status }) ? 0 : FINDING_STATUSES.indexOf(status);
  const time = String(Math.floor(lastSeen - day * DAY_MS)).padStart(8, '0');
  return `${standing}${SEVERITIES.length - SEVERITIES.indexOf(severity)}${500_000_000 - day}${time}${id}`;
}

export function rowOf(state: FindingState, incidentId: string): FindingStateRow {
  const { subject, details } = state;
  const headline = headlineOf(state, translators.en);
  return {
    ...state,
    ownerId: ownerOf(subject),
    kind: ruleOf(state.rule).kind,
    incidentId,
    sortKey: sortKeyOf(state),
    headline,
    textEn: headline.toLowerCase(),
    textDe: headlineOf(state, translators.de).toLowerCase(),
    jobNamespace: subject.job?.namespace ?? '',
    datasetNamespace: (subject.dataset ?? details.destination)?.namespace ?? '',
  };
}

export function describeFinding(
  state: FindingState,
  incidentId: string,
  users: Map<string, { name: string }>,
  t: Translator,
): Finding {
  const { id, rule, severity, status, recovered, subject, details, occurrences, activityId, assigneeId } = state;
  const assignee = users.get(assigneeId ?? '');
  return {
    id,
    rule,
    kind: ruleOf(rule).kind,
    severity,
    status: status || 'closed',
    recovered,
    subject,
    headline: headlineOf(state, t),
    destination: details.destination,
    details: details.details?.[t.language] ?? [],
    incidentId,
    occurrences,
    activityId,
    firstSeen: isoTime(state.firstSeen),
    lastSeen: isoTime(state.lastSeen),
    decision: state.decision,
    assignee: assigneeId && assignee ? { id: assigneeId, name: assignee.name } : null,
    dueOn: state.dueOn,
  };
}
