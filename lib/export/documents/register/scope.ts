import type { Reader } from '@/db/store';
import { groupBy, pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import type { Translator } from '@/lib/language/translate';
import type { ActivityView } from '@/lib/register/activities/activity-view';
import { listExcluded } from '@/lib/register/assignment/assign';
import type { JobSummary } from '@/lib/register/assignment/job-summaries';
import type { FieldChange } from '@/lib/register/record/changes';

/** What an export rests on and what it leaves out. */
export interface Scope {
  period: { from: string; to: string } | null;
  sources: { namespace: string; tools: string[]; jobs: number; unassigned: number }[];
  unassignedJobs: number;
  outOfScope: { reason: string; jobs: number }[];
  /** Activities with no approved version. */
  drafts: string[];
  /** Activities whose approved version has a successor in the works. */
  revising: string[];
  retired: string[];
  /** Jobs that were reported after their activity was retired. */
  jobsSinceRetirement: number;
  /** Activities whose approved version stays in force until the one that has taken them in is approved. */
  merging: string[];
  /** It was made for a reader from whom namespaces are hidden. */
  restricted?: boolean;
}

export async function scopeOf(
  db: Reader,
  activityViews: ActivityView[],
  jobs: JobSummary[],
  asOf: number | undefined,
): Promise<Scope> {
  const ioSets = jobs.flatMap(({ work }) => work);
  const first = sortBy(ioSets, (one) => one.firstSeen)[0];
  const last = sortBy(ioSets, (one) => one.lastSeen).at(-1);
  const names = (fits: (activity: ActivityView['activity']) => boolean): string[] =>
    activityViews.filter(({ activity }) => fits(activity)).map(({ activity }) => activity.name);
  const byNamespace = groupBy(jobs, (job) => job.namespace);
  const byReason = groupBy(await listExcluded(db, asOf, jobs), (job) => job.reason);
  return {
    period:
      first && last
        ? { from: isoTime(first.firstSeen), to: isoTime(Math.min(last.lastSeen, asOf ?? last.lastSeen)) }
        : null,
    sources: Array.from(byNamespace, ([namespace, own]) => ({
      namespace,
      tools: sortedSet(pluck(own, 'integration')),
      jobs: own.length,
      unassigned: own.filter((job) => job.placedBy === null).length,
    })),
    unassignedJobs: jobs.filter((job) => job.placedBy === null).length,
    outOfScope: Array.from(byReason, ([reason, own]) => ({ reason, jobs: own.length })),
    drafts: names(({ approved, status }) => !approved && status !== 'retired'),
    revising: names(({ approved, status }) => approved !== null && (status === 'draft' || status === 'submitted')),
    retired: names(({ status }) => status === 'retired'),
    jobsSinceRetirement: activityViews.flatMap(({ activity }) => activity.jobsSinceRetirement).length,
    merging: names(({ status, mergingInto }) => status === 'approved' && mergingInto !== null),
  };
}

/** The scope statement as labelled rows, for the PDF and the workbook alike. */
export function scopeRows(scope: Scope | null, t: Translator): { label: string; lines: string[] }[] {
  if (!scope) return [];
  const orNone = (lines: string[]): string[] => (lines.length > 0 ? lines : [t('form.none')]);
  const named = (names: string[]): string[] =>
    orNone(names.length > 0 ? [`${t.number(names.length)}: ${names.join('; ')}`] : []);
  const period =
    scope.period && t('scope.periodValue', { from: t.date(scope.period.from), to: t.date(scope.period.to) });
  const sources = scope.sources.map(({ namespace, tools, jobs, unassigned }) =>
    t('scope.source', { name: tools.length > 0 ? `${namespace} (${tools.join(', ')})` : namespace, jobs, unassigned }),
  );
  const running = scope.jobsSinceRetirement > 0 ? [t('scope.running', { count: scope.jobsSinceRetirement })] : [];
  return [
    { label: t('scope.period'), lines: [period ?? t('scope.noEvents')] },
    { label: t('scope.sources'), lines: orNone(sources) },
    { label: t('scope.unassigned'), lines: [t('scope.unassignedValue', { count: scope.unassignedJobs })] },
    {
      label: t('scope.outOfScope'),
      lines: orNone(scope.outOfScope.map(({ reason, jobs }) => `${t('count.jobs', { count: jobs })}: ${reason}`)),
    },
    { label: t('scope.drafts'), lines: named(scope.drafts) },
    { label: t('scope.revising'), lines: named(scope.revising) },
    ...(scope.merging.length > 0 ? [{ label: t('scope.merging'), lines: named(scope.merging) }] : []),
    { label: t('scope.retired'), lines: [...named(scope.retired), ...running] },
    ...(scope.restricted ? [{ label: t('scope.restricted'), lines: [t('scope.restrictedValue')] }] : []),
  ];
}

/** Says which details are today's, where approved versions state others. */
export function outdatedNote({ activities }: { activities: { outdated: FieldChange[] }[] }, t: Translator): string[] {
  const count = activities.filter(({ outdated }) => outdated.length > 0).length;
  return count > 0 ? [t('scope.outdated', { count })] : [];
}
