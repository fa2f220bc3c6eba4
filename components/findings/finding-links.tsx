import type { ReactElement } from 'react';
import { Link, Section } from '@/components/ui/page';
import type { Finding } from '@/lib/findings/finding';
import type { Translator } from '@/lib/language/translate';
import { FindingStatusBadge } from './badges';

const SHOWN = 8;

export function FindingLinks({ findings, t }: { findings: Finding[]; t: Translator }): ReactElement | null {
  if (findings.length === 0) return null;
  return (
    <Section title={t('nav.findings')}>
      <ul className="space-y-1.5">
        {findings.slice(0, SHOWN).map((finding) => (
          <li key={finding.id}>
            <Link href={`/findings?id=${finding.id}`}>{finding.headline}</Link>{' '}
            <FindingStatusBadge status={finding.status} t={t} />
          </li>
        ))}
      </ul>
      {findings.length > SHOWN && <p className="note">{t('ui.shown', { shown: SHOWN, total: findings.length })}</p>}
    </Section>
  );
}
