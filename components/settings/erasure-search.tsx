'use client';

import { type ReactElement, useState } from 'react';
import { callApi } from '@/components/ui/api';
import { Fields } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { FormErrors } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { reasonField } from '@/components/ui/options';
import { Link, Notice } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { useApi } from '@/components/ui/use-api';
import { useSelection } from '@/components/ui/use-selection';
import type { Matches } from '@/lib/erasure/search';

export function ErasureSearch(): ReactElement {
  const t = useT();
  const api = useApi();
  const [text, setText] = useState('');
  const [found, setFound] = useState<Matches & { text: string }>();
  const [erased, setErased] = useState(0);
  const ids = found?.items.map(({ id }) => id) ?? [];
  const { chosen, box } = useSelection(ids);
  return (
    <>
      <FormErrors problem={api.problem}>
        <form
          className="flex max-w-xl items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            setErased(0);
            api.send(callApi({ route: 'POST /erasures/search', body: { text } }), (matches) =>
              setFound({ ...matches, text }),
            );
          }}
        >
          <Fields
            fields={[{ name: 'text', label: t('erasure.text'), required: true }]}
            values={{ text }}
            onChange={(values) => setText(String(values.text))}
          />
          <button type="submit" className="button" disabled={api.busy}>
            {t('erasure.find')}
          </button>
        </form>
      </FormErrors>
      {erased > 0 && <Notice tone="good">{t('erasure.done', { count: erased })}</Notice>}
      {found && ids.length > 0 && (
        <div className="flex items-center gap-3">
          {box(ids, t('ui.selectAll'))}
          <span className="grow text-quiet">
            {t('ui.shown', { shown: chosen.length, total: ids.length })} {found.more && t('erasure.more')}
          </span>
          <FormDialog
            label={t('erasure.erase')}
            submit={t('erasure.erase')}
            intro={t('erasure.intro')}
            look="button-primary"
            disabled={chosen.length === 0}
            route="POST /erasures"
            fixed={{ eventIds: chosen, text: found.text }}
            fields={[{ ...reasonField(t), hint: t('erasure.reasonHint') }]}
            onDone={() => {
              setErased(chosen.length);
              setFound(undefined);
            }}
          />
        </div>
      )}
      {found && (
        <Table
          rows={found.items}
          empty={t('erasure.none')}
          columns={[
            ['', ({ id }) => box([id], `${t('label.event')} ${id.slice(0, 6)}`)],
            [
              t('label.event'),
              ({ id, job, eventTime }) => withNote(<Link href={`/events/${id}`}>{t.time(eventTime)}</Link>, job?.name),
            ],
            [t('erasure.excerpt'), ({ excerpt }) => <span className="wrap-anywhere">…{excerpt}…</span>],
          ]}
        />
      )}
    </>
  );
}
