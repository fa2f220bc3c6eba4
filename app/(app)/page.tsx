import { cookies } from 'next/headers';
import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { CaseList } from '@/components/cases/list';
import { Trend } from '@/components/findings/trend';
import { FirstSteps } from '@/components/overview/first-steps';
import { tasksOf } from '@/components/overview/tasks';
import { Figure, Task } from '@/components/register/overview';
import { OwnerOverview } from '@/components/register/owner-overview';
import { Empty, Link, PageHeader, Section } from '@/components/ui/page';
import type { Role } from '@/lib/auth/permissions';
import { listCases } from '@/lib/cases/read';
import { twelveMonths } from '@/lib/explore/months';
import type { PlainKey } from '@/lib/language/translate';
import { demoStory } from '@/lib/operation/demo-story';
import { firstSteps } from '@/lib/operation/first-steps';
import { activityNames } from '@/lib/register/activities/names';
import { loadOverview } from '@/lib/register/activities/overview';
import { listEntities } from '@/lib/register/catalogues/context';

/** Where each role's work starts. */
const STARTS: [roles: Role[], href: string, label: PlainKey, lead: PlainKey][] = [
  [['dpo', 'admin'], '/answers?about=subject', 'answers.subject', 'answers.subject.lead'],
  [['dpo', 'admin'], '/answers?about=system', 'answers.system', 'answers.system.lead'],
  [['council'], '/findings/meeting', 'meeting.title', 'overview.meetingLead'],
  [['auditor'], '/exports/verify', 'verify.title', 'overview.verifyLead'],
  [['auditor'], '/exports/trail', 'log.trail', 'log.lead'],
  [['auditor', 'management'], '/register?status=approved', 'nav.register', 'overview.registerLead'],
  [['auditor', 'management'], '/exports', 'nav.exports', 'overview.exportsLead'],
  [['engineer'], '/sources', 'nav.sources', 'overview.sourcesLead'],
  [['engineer'], '/datasets', 'nav.lineage', 'lineage.lead'],
];

export default async function OverviewPage(): Promise<ReactElement> {
  const visiting = await visit('app:use');
  const { read, t, can, principal } = visiting;
  const manages = can('register:manage');
  const story = demoStory();
  if (story && manages && !(await cookies()).get('tour')?.value.startsWith(story.activityId))
    redirect(`/register/${story.activityId}`);

  const overview = can('register:read') ? await read(loadOverview) : null;
  if (overview && !can('findings:read-all')) {
    const own = [...(await read(activityNames)).values()].filter(
      ({ ownerId, status }) => ownerId === principal.id && status !== 'retired',
    );
    return <OwnerOverview own={own} needs={overview.needs} />;
  }
  const pressing = (await read(listCases, principal)).filter(({ clock }) => clock === 'near' || clock === 'overdue');
  const tasks = await tasksOf(visiting, overview);
  const starts = STARTS.filter(([roles]) => roles.some((role) => principal.roles.includes(role)));
  const steps = overview && manages && !story && (await read(firstSteps, overview));
  // An organisation without pipelines is done too.
  const isStarting = steps && !steps.export;
  const onlyReads = principal.roles.every((role) => role === 'auditor');
  return (
    <>
      <PageHeader title={t('nav.overview')} lead={overview && (await read(listEntities))[0]?.name} />
      {pressing.length > 0 && (
        <Section title={t('cases.pressing')}>
          <CaseList cases={pressing} />
        </Section>
      )}
      {isStarting && <FirstSteps done={steps} />}
      {overview && overview.activities > 0 && (
        <div className="grid gap-4 sm:grid-cols-3">
          <Figure label={t('overview.complete')} part={overview.complete} whole={overview.activities} />
          <Figure label={t('overview.approved')} part={overview.approved} whole={overview.activities} />
          <Figure
            label={t('overview.evidenced')}
            part={overview.evidenced}
            whole={overview.entries}
            note={t('activity.support', { evidenced: overview.evidenced, entries: overview.entries })}
          />
        </div>
      )}
      {(tasks.length > 0 || !(onlyReads || isStarting)) && (
        <Section title={t('overview.tasks')}>
          {tasks.length === 0 && <Empty>{t('overview.nothing')}</Empty>}
          <ul>
            {tasks.map((task) => (
              <Task key={task.href} {...task} />
            ))}
          </ul>
        </Section>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        {starts.map(([, href, label, lead]) => (
          <Link key={href} href={href} className="card block hover:bg-wash">
            <span className="font-medium text-accent">{t(label)}</span>
            <span className="block text-quiet">{t(lead)}</span>
          </Link>
        ))}
      </div>
      {can('findings:decide') && Boolean(overview?.activities) && (
        <Section title={t('overview.history')}>
          <Trend {...(await read(twelveMonths, Date.now(), t))} />
        </Section>
      )}
    </>
  );
}
