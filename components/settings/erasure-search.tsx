'use client';

import { type ReactElement, useState } from 'react';
import { WithdrawDialog } from '@/components/export/withdraw-dialog';
import { callApi } from '@/components/ui/api';
import { Fields } from '@/components/ui/field';
import { FormErrors } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { Badge, Empty, Notice } from '@/components/ui/page';
import { TableSection, withNote } from '@/components/ui/table';
import { useApi } from '@/components/ui/use-api';
import type { Erased } from '@/lib/erasure/erase';
import type { Matches } from '@/lib/erasure/search';
import type { Export } from '@/lib/export/exports';
import { ErasureMatches } from './erasure-matches';

export function ErasureSearch(): ReactElement {
  const t = useT();
  const api = useApi();
  const [text, setText] = useState('');
  const [found, setFound] = useState<Matches & { text: string }>();
  const [erased, setErased] = useState<Erased>();
  const [withdrawn, setWithdrawn] = useState<string[]>([]);
  const exports = (found ?? erased)?.exports ?? [];
  const withdrawal = (file: Export): ReactElement =>
    withdrawn.includes(file.id) ? (
      <Badge tone="plain">{t('exports.withdrawn')}</Badge>
    ) : (
      <WithdrawDialog file={file} onDone={() => setWithdrawn([...withdrawn, file.id])} />
    );
  const onDone = (result: Erased): void => {
    setErased(result);
    setFound(undefined);
  };
  return (
    <>
      <FormErrors problem={api.problem}>
        <form
          className="flex max-w-xl items-end gap-2"
          onSubmit={(event) => {
            event.preventDefault();
            setErased(undefined);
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
      {erased && <Outcome {...erased} />}
      {found &&
        (found.items.length + found.auditEvents.length + exports.length > 0 ? (
          <ErasureMatches key={found.text} found={found} onDone={onDone} />
        ) : (
          <Empty>{t('erasure.none')}</Empty>
        ))}
      <TableSection
        title={t('erasure.exports')}
        action={<span className="note">{t('erasure.exportsLead')}</span>}
        rows={exports}
        columns={[
          [
            t('exports.content'),
            ({ subject, meetingId, format }) =>
              withNote(subject ?? t(meetingId ? 'meeting.minutes' : 'exports.whole'), format.toUpperCase()),
          ],
          [t('pdf.made'), ({ createdAt, createdBy }) => withNote(t.time(createdAt), createdBy)],
        ]}
        actions={withdrawal}
      />
    </>
  );
}

function Outcome({ erased, auditEvents, copies, remaining }: Erased): ReactElement {
  const t = useT();
  return (
    <>
      <Notice tone="good">
        {t('erasure.done', { events: erased, entries: auditEvents })}{' '}
        {copies.length > 0 && t('erasure.copies', { names: copies.join(', ') })}
      </Notice>
      {remaining.events + remaining.auditEvents > 0 && (
        <Notice tone="warn">
          {t('erasure.remaining', { events: remaining.events, entries: remaining.auditEvents })}
        </Notice>
      )}
    </>
  );
}
