'use client';

import { useRouter } from 'next/navigation';
import { type ReactElement, useEffect, useState } from 'react';
import { callApi, submitForm } from '@/components/ui/api';
import { type FieldOf, Fields, type FormField, type FormValues, submitted } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm } from '@/components/ui/modal';
import { plainOptions } from '@/components/ui/options';
import { Notice } from '@/components/ui/page';
import { useApi } from '@/components/ui/use-api';
import type { Source } from '@/lib/ingest/sources';
import { PURPOSE_LINES, SNIPPETS } from './snippets';

function Arrival({ id }: { id: string }): ReactElement {
  const t = useT();
  const [source, setSource] = useState<Source>();
  useEffect(() => {
    const look = (): Promise<void> =>
      callApi({ route: 'GET /sources', query: { limit: 1000 } }).then(
        ({ items }) => setSource(items.find((one) => one.id === id)),
        () => undefined,
      );
    const timer = setInterval(look, 1000);
    return () => clearInterval(timer);
  }, [id]);
  const arrived = Boolean(source?.stored || source?.duplicates);
  return (
    <div role="status">
      <Notice tone={arrived ? 'good' : source?.refused ? 'bad' : 'info'}>
        {arrived
          ? [t('connect.arrived'), source?.warnings[0]?.message].filter(Boolean).join(' ')
          : (source?.refusals[0]?.message ?? t('connect.waiting'))}
      </Notice>
    </div>
  );
}

function Body({ close }: { close(): void }): ReactElement {
  const t = useT();
  const api = useApi();
  const router = useRouter();
  const [values, setValues] = useState<FormValues>({ tool: 'dbt' });
  const [made, setMade] = useState<{ id: string; key: string }>();
  const tool: FormField = {
    name: 'tool',
    label: t('connect.tool'),
    required: true,
    options: plainOptions(Object.keys(SNIPPETS)),
  };
  const fields: FieldOf<'POST /sources'>[] = [
    { name: 'name', label: t('field.name'), required: true },
    { name: 'environment', label: t('label.environment'), hint: t('settings.environmentHint') },
  ];
  if (!made) {
    return (
      <ModalForm
        api={api}
        submit={t('settings.newKey')}
        onSubmit={() => api.send(submitForm({ route: 'POST /sources', body: submitted(fields, values) }), setMade)}
      >
        <Fields fields={[tool, ...fields]} values={values} onChange={setValues} />
      </ModalForm>
    );
  }
  const finish = (): void => {
    close();
    router.refresh();
  };
  const purposeLine = PURPOSE_LINES[String(values.tool)];
  return (
    <>
      <Fields fields={[tool]} values={values} onChange={setValues} />
      <p>{t('ui.reveal.key')}</p>
      <pre className="select-all">{SNIPPETS[String(values.tool)]?.(location.origin, made.key)}</pre>
      {purposeLine && (
        <>
          <p>{t('connect.purpose')}</p>
          <pre className="select-all">{purposeLine}</pre>
        </>
      )}
      <Arrival id={made.id} />
      <button type="button" className="button-primary" onClick={finish}>
        {t('ui.done')}
      </button>
    </>
  );
}

export function ConnectDialog(): ReactElement {
  const t = useT();
  return (
    <Modal label={t('connect.title')} look="button-primary">
      {(close) => <Body close={close} />}
    </Modal>
  );
}
