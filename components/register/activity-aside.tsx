import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { Badge, Lines, Link, Section } from '@/components/ui/page';
import type { Activity } from '@/lib/register/activities/activity';
import type { HistoryEntry } from '@/lib/register/activities/history';
import type { Wording } from '@/lib/register/record/wording';

interface OpenItemsProps {
  activity: Activity;
  wording: Wording;
}

export function OpenItems({ activity: { missing, gaps, support }, wording }: OpenItemsProps): ReactElement {
  const { t } = wording;
  return (
    <>
      <Section title={missing.length > 0 ? t('activity.missing') : 'Art. 30'}>
        {missing.length === 0 && <Badge tone="good">{t('activity.complete')}</Badge>}
        <Lines
          lines={missing.map((item) => (
            <a key={item} className="link" href={`#${item}`}>
              {t(`item.${item}`)}
            </a>
          ))}
        />
        <p className="note">{t('activity.support', support)}</p>
      </Section>
      {gaps.length > 0 && (
        <Section title={t('activity.gaps')}>
          <ul className="list-disc space-y-1.5 pl-4">
            {gaps.map((gap, index) => (
              <li key={String(index)}>{wording.gap(gap)}</li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}

const SHOWN = 8;

export async function History({ id, history }: { id: string; history: HistoryEntry[] }): Promise<ReactElement | null> {
  const t = await translator();
  if (history.length === 0) return null;
  const list = (entries: HistoryEntry[]): ReactElement => (
    <ol className="space-y-2">
      {entries.map(({ revision, action, at, by, version, remark }) => (
        <li key={revision}>
          {action === 'activity.approve' ? (
            <Link href={`/register/${id}?version=${version}`}>{t('history.approved', { version })}</Link>
          ) : (
            t('history.action', { action: action.replace(/\W/g, '_') })
          )}
          {remark && <p className="text-quiet">{remark}</p>}
          <p className="note">
            {by}, {t.time(at)}
          </p>
        </li>
      ))}
    </ol>
  );
  return (
    <Section title={t('activity.history')}>
      {list(history.slice(0, SHOWN))}
      {history.length > SHOWN && (
        <details className="space-y-2">
          <summary className="text-quiet">{t('history.earlier')}</summary>
          {list(history.slice(SHOWN))}
        </details>
      )}
    </Section>
  );
}
