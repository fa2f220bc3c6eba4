import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { ErasureSearch } from '@/components/settings/erasure-search';
import { AreaHeader } from '@/components/shell/area-header';
import { Section } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { eventRetention } from '@/lib/erasure/retention';

export default async function ErasurePage(): Promise<ReactElement> {
  const { read, t } = await visit('events:erase');
  const { days } = await read(eventRetention);
  return (
    <>
      <AreaHeader path="/settings/erasure" />
      <Section
        title={t('erasure.retention')}
        action={
          <ChangeDialog
            title={t('erasure.retention')}
            intro={t('erasure.intro')}
            route="PUT /erasures/retention"
            values={{ days: days?.toString() }}
            fields={[{ name: 'days', label: t('erasure.days'), kind: 'number', hint: t('erasure.daysHint') }]}
          />
        }
      >
        <p className="text-quiet">{t('erasure.kept', { days: days ?? 0 })}</p>
      </Section>
      <Section title={t('erasure.search')}>
        <p className="max-w-3xl text-quiet">{t('erasure.lead')}</p>
        <ErasureSearch />
      </Section>
    </>
  );
}
