import type { ReactElement } from 'react';
import { Badge, type Tone } from '@/components/ui/page';
import type { Severity } from '@/lib/findings/severity';
import type { Translator } from '@/lib/language/translate';

const TONES: Record<Severity, Tone> = { low: 'plain', medium: 'warn', high: 'bad', critical: 'bad' };

export function SeverityBadge({ severity, t }: { severity: Severity; t: Translator }): ReactElement {
  return <Badge tone={TONES[severity]}>{t(`severity.${severity}`)}</Badge>;
}
