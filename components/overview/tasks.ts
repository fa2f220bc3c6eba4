import type { Visit } from '@/app/_session/visit';
import type { TaskProps } from '@/components/register/overview';
import { withQuery } from '@/components/ui/page';
import { byId } from '@/lib/base/collections';
import { listConnectors } from '@/lib/connectors/connectors';
import type { FindingFilter } from '@/lib/findings/findings';
import { totalIncidents } from '@/lib/findings/list-incidents';
import { listSources } from '@/lib/ingest/sources';
import type { PlainKey } from '@/lib/language/translate';
import { NEEDS, type Need, type Overview } from '@/lib/register/activities/overview';
import { inboxCounts } from '@/lib/register/assignment/inbox';
import { answeredDrafts } from '@/lib/register/questionnaires/send';

const named = (href: string, label: string, list: { id: string; name: string }[]): TaskProps => ({
  href,
  label,
  count: list.length,
  named: list,
});

/** What waits for this person, by what they may do about it. */
export async function tasksOf({ read, t, can, principal }: Visit, overview: Overview | null): Promise<TaskProps[]> {
  const needing = (need: Need): TaskProps =>
    named(`/register?need=${need}`, t(`overview.${need}`), overview?.needs[need] ?? []);
  const findings = async (label: PlainKey, filter: FindingFilter): Promise<TaskProps> => ({
    href: withQuery('/findings', filter),
    label: t(label),
    count: await read(totalIncidents, { status: 'pending', ...filter }, t),
  });
  const tasks = [await findings('overview.assigned', { assigneeId: principal.id })];
  if (can('register:manage')) {
    const { jobs, suggestions, tags } = await read(inboxCounts);
    tasks.push(
      named('/register/reviews', t('overview.answered'), await read(answeredDrafts)),
      ...NEEDS.map(needing),
      { href: '/inbox', label: t('overview.unassigned'), count: jobs },
      { href: '/inbox/suggestions', label: t('overview.suggestions'), count: suggestions },
      { href: '/inbox/tags', label: t('overview.tags'), count: tags },
    );
  } else if (can('register:approve'))
    tasks.push(needing('submitted'), await findings('overview.assessments', { rule: 'dpia-due' }));
  else if (can('findings:decide')) tasks.push(await findings('overview.gapFindings', { kind: 'gap' }));
  if (can('findings:decide')) tasks.push(await findings('overview.departures', { kind: 'drift' }));
  if (can('findings:decide') || can('sources:connect'))
    tasks.push(await findings('overview.findings', { kind: 'control' }));
  if (can('sources:connect')) {
    const connectors = await read(listConnectors);
    const failing = connectors.filter(
      ({ errorAt, lastSuccessAt }) => Date.parse(errorAt ?? '') > Date.parse(lastSuccessAt ?? '1970'),
    );
    const sources = await read(listSources, t, byId(connectors));
    tasks.push(
      named('/sources/connectors', t('overview.connectors'), failing),
      named(
        '/sources/unread',
        t('overview.unread'),
        sources.filter(({ unread }) => unread > 0),
      ),
      await findings('overview.silent', { rule: 'source-silent' }),
      await findings('overview.staleFlows', { rule: 'declaration-stale' }),
    );
  }
  return tasks.filter(({ count }) => count > 0);
}
