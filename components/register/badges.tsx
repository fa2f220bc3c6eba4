import type { ReactElement } from 'react';
import { Badge, Link, type Tone } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { ActivityName } from '@/lib/register/activities/names';
import type { ActivityStatus } from '@/lib/register/record/documents';

const TONES: Record<ActivityStatus, Tone> = { draft: 'plain', submitted: 'info', approved: 'good', retired: 'plain' };

export function StatusBadge({ status, t }: { status: ActivityStatus; t: Translator }): ReactElement {
  return <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>;
}

/** An engineer learns the activity's name, but cannot open the register. */
export function ActivityLink({
  activity,
  linked = true,
  none,
}: {
  activity: Pick<ActivityName, 'id' | 'name'> | undefined;
  linked?: boolean;
  none?: string;
}): ReactElement {
  if (!activity) return <span className="text-quiet">{none}</span>;
  return linked ? <Link href={`/register/${activity.id}`}>{activity.name}</Link> : <span>{activity.name}</span>;
}
