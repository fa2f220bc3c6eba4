import type { ReactElement } from 'react';
import type { Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Badge, Lines, Link, Notice } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import type { ImportResult } from '@/lib/register/import/import-register';

const TONES = { create: 'good', update: 'info', unchanged: 'plain', kept: 'warn' } as const;

interface Props {
  result: ImportResult;
  legalBases: Option[];
}

export function ImportOutcome({ result: { activities, skipped, unread }, legalBases }: Props): ReactElement {
  const t = useT();
  const purposeLine = ({ purpose, legalBasis }: ImportResult['activities'][number]['purposes'][number]): ReactElement =>
    withNote(purpose, legalBases.find(({ value }) => value === legalBasis)?.label ?? legalBasis);
  return (
    <>
      {skipped.length > 0 && (
        <Notice tone="warn">
          <Lines lines={skipped.map(({ place, cause }) => t('import.skipped', { place, cause }))} />
        </Notice>
      )}
      {unread.length > 0 && (
        <details open={unread.length < 10}>
          <summary className="text-warn">{t('import.unread', { count: unread.length })}</summary>
          <Lines lines={unread.map(({ place, text }) => `${t('import.row')} ${place}, ${text}`)} />
        </details>
      )}
      <Table
        rows={activities}
        empty={t('refusal.import-empty')}
        columns={[
          [t('import.row'), ({ place }) => place],
          [t('sheet.activity'), ({ id, name }) => (id ? <Link href={`/register/${id}`}>{name}</Link> : name)],
          [t('section.purposes'), ({ purposes }) => <Lines lines={purposes.map(purposeLine)} />],
          [
            t('activity.missing'),
            ({ missing }) => <span className="text-quiet">{missing.map((item) => t(`item.${item}`)).join(', ')}</span>,
          ],
          [t('import.outcome'), ({ outcome }) => <Badge tone={TONES[outcome]}>{t(`import.outcome.${outcome}`)}</Badge>],
        ]}
      />
    </>
  );
}
