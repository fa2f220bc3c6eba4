import type { ReactElement } from 'react';
import { translator, visitor } from '@/app/_session/visit';
import { Badge, Link, type Tone } from '@/components/ui/page';
import type { ActivityName } from '@/lib/register/activities/names';
import type { ActivityStatus } from '@/lib/register/record/documents';

const TONES: Record<ActivityStatus, Tone> = { draft: 'plain', submitted: 'info', approved: 'good', retired: 'plain' };

/** `inForce`: an approved version holds meanwhile. */
export async function StatusBadge({
  status,
  inForce,
}: {
  status: ActivityStatus;
  inForce?: boolean;
}): Promise<ReactElement> {
  const t = await translator();
  if (!inForce || (status !== 'draft' && status !== 'submitted'))
    return <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>;
  return (
    <>
      <Badge tone="good">{t('status.approved')}</Badge> <Badge tone={TONES[status]}>{t(`status.next.${status}`)}</Badge>
    </>
  );
}

interface ActivityLinkProps {
  activity: Pick<ActivityName, 'id' | 'name'> | undefined;
  none?: string;
}

/** An engineer learns the activity's name, but cannot open the register. */
export async function ActivityLink({ activity, none }: ActivityLinkProps): Promise<ReactElement> {
  const { can } = await visitor();
  if (!activity) return <span className="text-quiet">{none}</span>;
  if (!can('register:read')) return <span>{activity.name}</span>;
  return <Link href={`/register/${activity.id}`}>{activity.name}</Link>;
}
