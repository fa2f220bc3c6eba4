import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { CaseList } from '@/components/cases/list';
import { Trend } from '@/components/findings/trend';
import { Figure, Task } from '@/components/register/overview';
import { OwnerOverview } from '@/components/register/owner-overview';
import { Empty, Link, PageHeader, Section } from '@/components/ui/page';
import { listCases } from '@/lib/cases/read';
import { twelveMonths } from '@/lib/explore/months';
import { totalIncidents } from '@/lib/findings/list-incidents';
import { activityNames } from '@/lib/register/activities/names';
import { loadOverview, NEEDS } from '@/lib/register/activities/overview';
import { inboxCounts } from '@/lib/register/assignment/inbox';
import { listEntities } from '@/lib/register/catalogues/context';
import { answeredDrafts } from '@/lib/register/questionnaires/send';

export default async function OverviewPage(): Promise<ReactElement> {
  const { read, t, can, principal } = await visit('app:use');
  if (!can('register:read')) redirect('/jobs');
  const { activities, approved, complete, entries, evidenced, needs } = await read(loadOverview);
  if (!can('findings:read-all')) {
    const own = [...(await read(activityNames)).values()].filter(
      ({ ownerId, status }) => ownerId === principal.id && status !== 'retired',
    );
    return <OwnerOverview own={own} needs={needs} />;
  }
  const pressing = (await read(listCases, principal)).filter(({ clock }) => clock === 'near' || clock === 'overdue');
  const entities = await read(listEntities);
  const answered = await read(answeredDrafts);
  const manages = can('register:manage');
  const waiting = can('inbox:read') ? await read(inboxCounts) : { jobs: 0, suggestions: 0, tags: 0 };
  const incidents = await read(totalIncidents, { status: 'pending', kind: 'control' }, t);
  const tasks = [
    { href: '/settings', label: t('overview.noController'), count: Number(manages && entities.length === 0) },
    { href: '/register', label: t('overview.noActivities'), count: Number(manages && activities === 0) },
    {
      href: manages ? '/register/reviews' : '/register?status=draft',
      label: t('overview.answered'),
      count: answered.length,
      named: answered,
    },
    ...NEEDS.map((need) => ({
      href: `/register?need=${need}`,
      label: t(`overview.${need}`),
      count: needs[need].length,
      named: needs[need],
    })),
    { href: '/inbox', label: t('overview.unassigned'), count: waiting.jobs },
    { href: '/inbox/suggestions', label: t('overview.suggestions'), count: waiting.suggestions },
    { href: '/inbox/tags', label: t('overview.tags'), count: manages ? waiting.tags : 0 },
    { href: '/findings?kind=control', label: t('overview.findings'), count: incidents },
  ].filter(({ count }) => count > 0);
  return (
    <>
      <PageHeader title={t('nav.overview')} lead={entities[0]?.name} />
      {pressing.length > 0 && (
        <Section title={t('cases.pressing')}>
          <CaseList cases={pressing} />
        </Section>
      )}
      <div className="grid gap-4 sm:grid-cols-3">
        <Figure label={t('overview.complete')} part={complete} whole={activities} />
        <Figure label={t('overview.approved')} part={approved} whole={activities} />
        <Figure
          label={t('overview.evidenced')}
          part={evidenced}
          whole={entries}
          note={t('activity.support', { evidenced, entries })}
        />
      </div>
      <Section title={t('overview.tasks')}>
        {tasks.length > 0 ? (
          <ul>
            {tasks.map((task) => (
              <Task key={task.href} {...task} />
            ))}
          </ul>
        ) : (
          <Empty>{t('overview.nothing')}</Empty>
        )}
      </Section>
      <Section title={t('overview.history')}>
        <Trend {...(await read(twelveMonths, Date.now(), t))} />
      </Section>
      <Section title={t('answers.title')}>
        <div className="grid gap-4 sm:grid-cols-2">
          {(['subject', 'system'] as const).map((kind) => (
            <Link key={kind} href={`/answers?about=${kind}`} className="card block hover:bg-wash">
              <span className="font-medium text-accent">{t(`answers.${kind}`)}</span>
              <span className="block text-quiet">{t(`answers.${kind}.lead`)}</span>
            </Link>
          ))}
        </div>
      </Section>
    </>
  );
}
