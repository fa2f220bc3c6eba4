import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/page';
import type { FindingStatus } from '@/lib/findings/decisions';
import type { Severity } from '@/lib/findings/rule';
import type { Translator } from '@/lib/language/translate';

const STATUS_TONES: Partial<Record<FindingStatus, Tone>> = { open: 'info', resolved: 'good' };
const SEVERITY_TONES: Record<Severity, Tone> = { low: 'plain', medium: 'warn', high: 'bad', critical: 'bad' };

export function FindingStatusBadge({ status, t }: { status: FindingStatus; t: Translator }): ReactElement {
  return <Badge tone={STATUS_TONES[status] ?? 'plain'}>{t(`findingStatus.${status}`)}</Badge>;
}

export function SeverityBadge({ severity, t }: { severity: Severity; t: Translator }): ReactElement {
  return <Badge tone={SEVERITY_TONES[severity]}>{t(`severity.${severity}`)}</Badge>;
}
