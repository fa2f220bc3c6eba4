import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Link, PageHeader } from '@/components/ui/page';
import { TableSection } from '@/components/ui/table';
import type { ActivityName } from '@/lib/register/activities/names';
import type { Need, Overview } from '@/lib/register/activities/overview';
import { StatusBadge } from './badges';
import { NewActivityDialog } from './new-activity-dialog';

/** The legal questions are the DPO's. */
const OWN_NEEDS: Need[] = ['returned', 'review', 'drift', 'incomplete'];

/** An owner's first page: their activities, those with a task first. */
export async function OwnerOverview({
  own,
  needs,
}: {
  own: ActivityName[];
  needs: Overview['needs'];
}): Promise<ReactElement> {
  const t = await translator();
  const rows = own.map((one) => ({
    ...one,
    tasks: OWN_NEEDS.filter((need) => needs[need].some(({ id }) => id === one.id)),
  }));
  return (
    <>
      <PageHeader title={t('nav.overview')}>
        <NewActivityDialog />
      </PageHeader>
      <TableSection
        title={t('overview.own')}
        empty={t('overview.ownNone')}
        rows={rows.sort((a, b) => b.tasks.length - a.tasks.length)}
        columns={[
          [t('sheet.activity'), ({ id, name }) => <Link href={`/register/${id}`}>{name}</Link>],
          [t('label.status'), ({ status, approved }) => <StatusBadge status={status} inForce={approved} />],
          [
            t('overview.tasks'),
            ({ tasks }) => (
              <div className="flex flex-wrap gap-1">
                {tasks.map((need) => (
                  <Badge key={need} tone="warn">
                    {t(`need.${need}`)}
                  </Badge>
                ))}
              </div>
            ),
          ],
        ]}
        actions={({ id }) => <Link href={`/register/${id}/review`}>{t('reviews.edit')}</Link>}
      />
    </>
  );
}
