import type { ReactElement } from 'react';
import type { Tone } from '@/components/ui/page';
import { Badge } from '@/components/ui/page';
import type { FindingStatus } from '@/lib/findings/decisions/decisions';
import type { Finding } from '@/lib/findings/finding';
import { isOverdue } from '@/lib/findings/finding';
import type { Translator } from '@/lib/language/translate';
import { SeverityBadge } from './severity-badge';

const STATUS_TONES: Partial<Record<FindingStatus, Tone>> = { open: 'info', resolved: 'good', closed: 'good' };

export function FindingStatusBadge({ status, t }: { status: FindingStatus; t: Translator }): ReactElement {
  return <Badge tone={STATUS_TONES[status] ?? 'plain'}>{t(`findingStatus.${status}`)}</Badge>;
}

export function FindingBadges({ finding, t }: { finding: Finding; t: Translator }): ReactElement {
  return (
    <span className="inline-flex flex-wrap items-center gap-1">
      <SeverityBadge severity={finding.severity} t={t} />
      <FindingStatusBadge status={finding.status} t={t} />
      {finding.recovered && <Badge tone="good">{t('finding.recovered')}</Badge>}
      {isOverdue(finding, Date.now()) && <Badge tone="bad">{t('finding.overdue')}</Badge>}
    </span>
  );
}
