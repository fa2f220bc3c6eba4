import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Link, Section } from '@/components/ui/page';
import type { Finding } from '@/lib/findings/finding';
import { FindingStatusBadge } from './badges';

const SHOWN = 8;

export async function FindingLinks({ findings }: { findings: Finding[] }): Promise<ReactElement | null> {
  const t = await translator();
  if (findings.length === 0) return null;
  return (
    <Section title={t('nav.findings')}>
      <ul className="space-y-1.5">
        {findings.slice(0, SHOWN).map((finding) => (
          <li key={finding.id}>
            <FindingLink finding={finding} /> <FindingStatusBadge status={finding.status} />
          </li>
        ))}
      </ul>
      {findings.length > SHOWN && <p className="note">{t('ui.shown', { shown: SHOWN, total: findings.length })}</p>}
    </Section>
  );
}

export function FindingLink({ finding }: { finding: { id: string; headline: string } }): ReactElement {
  return <Link href={`/findings?id=${finding.id}`}>{finding.headline}</Link>;
}
