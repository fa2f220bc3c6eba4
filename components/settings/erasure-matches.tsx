'use client';

import type { ReactElement } from 'react';
import { FormDialog } from '@/components/ui/form-dialog';
import { useT } from '@/components/ui/language';
import { reasonField } from '@/components/ui/options';
import { Link } from '@/components/ui/page';
import { TableSection, withNote } from '@/components/ui/table';
import { useSelection } from '@/components/ui/use-selection';
import { idsOf } from '@/lib/base/collections';
import type { Erased } from '@/lib/erasure/erase';
import type { Matches } from '@/lib/erasure/search';

interface Props {
  found: Matches & { text: string };
  onDone(erased: Erased): void;
}

const excerptOf = ({ excerpt }: { excerpt: string }): ReactElement => (
  <span className="wrap-anywhere">…{excerpt}…</span>
);

/** The events and audit entries that hold a text, to choose from. */
export function ErasureMatches({ found, onDone }: Props): ReactElement {
  const t = useT();
  const eventIds = idsOf(found.items);
  const indexes = found.auditEvents.flatMap(({ index, erasable }) => (erasable ? String(index) : []));
  const all = [...eventIds, ...indexes];
  const { chosen, box } = useSelection(all);
  const fixed = {
    text: found.text,
    eventIds: chosen.filter((id) => eventIds.includes(id)),
    auditEvents: chosen.filter((id) => indexes.includes(id)).map(Number),
  };
  return (
    <>
      <div className="flex items-center gap-3">
        {box(all, t('ui.selectAll'))}
        <span className="grow text-quiet">
          {t('ui.shown', { shown: chosen.length, total: all.length })} {found.more && t('erasure.more')}
        </span>
        <FormDialog
          label={t('erasure.erase')}
          submit={t('erasure.erase')}
          intro={`${t('erasure.intro')} ${t('erasure.trailIntro')}`}
          look="button-primary"
          disabled={chosen.length === 0 && all.length > 0}
          route="POST /erasures"
          fixed={fixed}
          fields={[{ ...reasonField(t), hint: t('erasure.reasonHint') }]}
          onDone={onDone}
        />
      </div>
      <TableSection
        title={t('label.events')}
        rows={found.items}
        columns={[
          ['', ({ id, eventTime }) => box([id], `${t('label.event')} ${t.time(eventTime)}`)],
          [
            t('label.event'),
            ({ id, job, eventTime }) => withNote(<Link href={`/events/${id}`}>{t.time(eventTime)}</Link>, job?.name),
          ],
          [t('erasure.excerpt'), excerptOf],
        ]}
      />
      <TableSection
        title={t('log.trail')}
        rows={found.auditEvents}
        columns={[
          ['', ({ index, erasable, at }) => erasable && box([String(index)], `${t('log.trail')} ${t.time(at)}`)],
          [t('log.trail'), ({ sentence, at }) => withNote(sentence, t.time(at))],
          [t('erasure.excerpt'), (one) => withNote(excerptOf(one), !one.erasable && t('erasure.setting'))],
        ]}
      />
    </>
  );
}
