import type { ReactElement } from 'react';
import type { Option } from '@/components/ui/field';
import { Badge, Lines, Link, Notice, Table } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import type { ImportResult } from '@/lib/register/import/import-register';

const TONES = { create: 'good', update: 'info', unchanged: 'plain', kept: 'warn' } as const;

export function ImportOutcome({
  result: { activities, skipped, unread },
  legalBases,
  t,
}: {
  result: ImportResult;
  legalBases: Option[];
  t: Translator;
}): ReactElement {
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
          [
            t('section.purposes'),
            ({ purposes }) => (
              <Lines
                lines={purposes.map(({ purpose, legalBasis }) => (
                  <div key={purpose}>
                    {purpose}
                    <div className="note">
                      {legalBases.find(({ value }) => value === legalBasis)?.label ?? legalBasis}
                    </div>
                  </div>
                ))}
              />
            ),
          ],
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
