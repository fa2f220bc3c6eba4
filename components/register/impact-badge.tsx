import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge } from '@/components/ui/page';
import type { Activity } from '@/lib/register/activities/activity';

const TONES = { none: 'plain', open: 'info', concluded: 'good', reopened: 'warn', negative: 'bad' } as const;

export async function ImpactBadge({ activity: { impact, gaps } }: { activity: Activity }): Promise<ReactElement> {
  const t = await translator();
  if (impact.screeningDue) return <Badge tone="warn">{t('screening.due')}</Badge>;
  const isDue = impact.status === 'none' && gaps.some(({ code }) => code === 'dpia-due');
  return <Badge tone={isDue ? 'warn' : TONES[impact.status]}>{t(`assessment.status.${impact.status}`)}</Badge>;
}
