import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { SortDialog } from '@/components/inbox/sort-dialog';
import { JobLink } from '@/components/lineage/links';
import type { Option } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Lines, Link, Notice, Section } from '@/components/ui/page';
import { idsOf } from '@/lib/base/collections';
import type { Activity } from '@/lib/register/activities/activity';
import type { OpenActivity } from '@/lib/register/activities/load-register';
import { outdatedIn } from '@/lib/register/activities/outdated';
import { Changes } from './changes';
import { readState, StepButtons } from './steps';

/** The merges that wait for an approval, from either side. The latest can be undone. */
export async function MergeNotices({ activity, acts }: { activity: Activity; acts: boolean }): Promise<ReactElement> {
  const t = await translator();
  const { merges, mergingInto } = activity;
  return (
    <>
      {mergingInto && (
        <Notice tone="info">
          {t('merge.into')} <Link href={`/register/${mergingInto}`}>{t('merge.toDraft')}</Link>
        </Notice>
      )}
      {merges.map(({ id, name, inForce }, index) => (
        <Notice key={id} tone="info">
          {t('merge.taken', { name })}
          {inForce[0]?.id === id && (
            <Link href={`/register/${id}`}>{t('merge.inForce', { version: inForce[0].version })}</Link>
          )}
          {acts && index === merges.length - 1 && (
            <FormDialog
              label={t('merge.undo')}
              intro={t('merge.undoIntro', { name })}
              route="POST /activities/{id}/unmerge"
              id={activity.id}
              fixed={readState(activity)}
            />
          )}
        </Notice>
      ))}
    </>
  );
}

interface OutdatedProps {
  activityView: OpenActivity;
  acts: boolean;
}

/** How the approved version would read with today's contact details and catalogue entries. */
export async function Outdated({ activityView, acts }: OutdatedProps): Promise<ReactElement | null> {
  const t = await translator();
  const { activity, approved, context } = activityView;
  if (!approved || activity.outdated.length === 0) return null;
  return (
    <Section
      card
      title={t('outdated.title', { version: approved.body.version })}
      action={acts && <StepButtons steps={['redraft']} activity={activity} />}
    >
      <Changes changes={outdatedIn(approved.body, context, t)} />
    </Section>
  );
}

/** With no `others` the reader may only look. */
export async function StillRunning({
  activity,
  others,
}: {
  activity: Activity;
  others: Option[] | null;
}): Promise<ReactElement | null> {
  const t = await translator();
  const jobs = activity.jobsSinceRetirement;
  if (jobs.length === 0) return null;
  return (
    <Section
      card
      title={t('running.title')}
      action={others && <SortDialog label={t('inbox.assign')} activities={others} jobIds={idsOf(jobs)} />}
    >
      <p className="text-quiet">{t('running.intro')}</p>
      <Lines lines={jobs.map((job) => <JobLink key={job.id} job={job} />)} />
    </Section>
  );
}
