import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, type Tone } from '@/components/ui/page';
import type { FindingStatus } from '@/lib/findings/decisions/decisions';
import { type Finding, isOverdue } from '@/lib/findings/finding';
import { SeverityBadge } from './severity-badge';

const STATUS_TONES: Partial<Record<FindingStatus, Tone>> = { open: 'info', resolved: 'good', closed: 'good' };

export async function FindingStatusBadge({ status }: { status: FindingStatus }): Promise<ReactElement> {
  const t = await translator();
  return <Badge tone={STATUS_TONES[status] ?? 'plain'}>{t(`findingStatus.${status}`)}</Badge>;
}

export async function FindingBadges({ finding }: { finding: Finding }): Promise<ReactElement> {
  const t = await translator();
  return (
    <span className="inline-flex flex-wrap items-center gap-1">
      <SeverityBadge severity={finding.severity} />
      <FindingStatusBadge status={finding.status} />
      {finding.recovered && <Badge tone="good">{t('finding.recovered')}</Badge>}
      {isOverdue(finding, Date.now()) && <Badge tone="bad">{t('finding.overdue')}</Badge>}
    </span>
  );
}
