import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { Figure, Task } from '@/components/register/overview';
import { Empty, Link, PageHeader, Section } from '@/components/ui/page';
import { incidentsOf } from '@/lib/findings/finding';
import { listFindings } from '@/lib/findings/findings';
import { loadRegister } from '@/lib/register/load-register';
import { NEEDS, overviewOf } from '@/lib/register/overview';
import { listSuggestions } from '@/lib/register/suggestions/suggestions';
import { listUnknownTags } from '@/lib/register/tag-usage';

export const generateMetadata = titled('nav.overview');

export default async function OverviewPage(): Promise<ReactElement> {
  const { store, principal, t, can } = await visit('app:use');
  if (!can('register:read')) redirect('/jobs');
  const register = await loadRegister(store);
  const { activities, approved, complete, entries, evidenced, unassignedJobs, needs } = overviewOf(register);
  const [manages, inbox] = [can('register:manage'), can('inbox:read')];
  const tasks = [
    {
      href: '/settings',
      label: t('overview.noController'),
      count: Number(manages && register.context.entities.length === 0),
    },
    { href: '/register', label: t('overview.noActivities'), count: Number(manages && activities === 0) },
    ...NEEDS.map((need) => ({
      href: `/register?need=${need}`,
      label: t(`overview.${need}`),
      count: needs[need].length,
      named: needs[need],
    })),
    { href: '/inbox', label: t('overview.unassigned'), count: inbox ? unassignedJobs : 0 },
    {
      href: '/inbox/suggestions',
      label: t('overview.suggestions'),
      count: inbox ? (await listSuggestions(store)).length : 0,
    },
    { href: '/inbox/tags', label: t('overview.tags'), count: manages ? (await listUnknownTags(store)).length : 0 },
    {
      href: '/findings?kind=control',
      label: t('overview.findings'),
      count: incidentsOf(await listFindings(store, principal, t, { status: 'pending', kind: 'control' })).length,
    },
  ].filter(({ count }) => count > 0);
  return (
    <>
      <PageHeader title={t('nav.overview')} lead={register.context.entities[0]?.name} />
      <div className="grid gap-4 sm:grid-cols-3">
        <Figure
          label={t('overview.complete')}
          part={complete}
          whole={activities}
          note={t('overview.ofActivities', { part: complete, whole: activities })}
          t={t}
        />
        <Figure
          label={t('overview.approved')}
          part={approved}
          whole={activities}
          note={t('overview.ofActivities', { part: approved, whole: activities })}
          t={t}
        />
        <Figure
          label={t('overview.evidenced')}
          part={evidenced}
          whole={entries}
          note={t('activity.support', { evidenced, entries })}
          t={t}
        />
      </div>
      <Section title={t('overview.tasks')}>
        {tasks.length > 0 ? (
          <ul>
            {tasks.map((task) => (
              <Task key={task.href} {...task} t={t} />
            ))}
          </ul>
        ) : (
          <Empty>{t('overview.nothing')}</Empty>
        )}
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
