'use client';

import type { ReactElement } from 'react';
import { useT } from '@/components/ui/language';
import { Badge, type Tone } from '@/components/ui/page';
import type { Severity } from '@/lib/findings/severity';

const TONES: Record<Severity, Tone> = { low: 'plain', medium: 'warn', high: 'bad', critical: 'bad' };

export function SeverityBadge({ severity }: { severity: Severity }): ReactElement {
  const t = useT();
  return <Badge tone={TONES[severity]}>{t(`severity.${severity}`)}</Badge>;
}
