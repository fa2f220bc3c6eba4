'use client';

import { type ReactElement, useEffect, useState } from 'react';
import { callApi } from '@/components/ui/api';
import { Field, type FieldOf, Fields, type FormValues, type Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm, type Opener } from '@/components/ui/modal';
import { Lines } from '@/components/ui/page';
import { useApi } from '@/components/ui/use-api';
import type { Name } from '@/lib/openlineage/naming';
import type { Preview } from '@/lib/register/assignment/rules';

/** Sorts these jobs, or with a `pattern` writes a rule. */
type Sorting = { activities: Option[] } & ({ jobIds: string[] } | { pattern: Name });

const TYPING_MS = 200;
const BLANK: Option = { value: '', label: '–' };

function LivePreview({ namespace, name }: Name): ReactElement {
  const t = useT();
  const [preview, setPreview] = useState<Preview | null>(null);
  useEffect(() => {
    let current = true;
    const ask = (): Promise<Preview | null> =>
      callApi({ route: 'GET /assignment-rules/preview', query: { namespace, name } }).catch(() => null);
    const timer = setTimeout(() => ask().then((answer) => current && setPreview(answer)), TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [namespace, name]);
  return (
    <div className="h-44 space-y-1 overflow-y-auto rounded-lg bg-wash p-3">
      <output className="block font-medium">
        {preview && t('inbox.preview', { caught: preview.caught, moved: preview.moved, outranked: preview.outranked })}
      </output>
      <Lines className="note" lines={(preview?.sample ?? []).map((job) => `${job.name} · ${job.namespace}`)} />
    </div>
  );
}

function Body({ close, activities, ...what }: Sorting & { close(): void }): ReactElement {
  const t = useT();
  const api = useApi();
  const [values, setValues] = useState<FormValues>('pattern' in what ? { ...what.pattern } : {});
  const kinds: FieldOf<'POST /assignments'>[] = [
    ...(activities.length > 0
      ? [{ name: 'activityId' as const, label: t('sheet.activity'), options: [BLANK, ...activities] }]
      : []),
    { name: 'newActivity', label: t('inbox.newName') },
    { name: 'reason', label: t('field.reason'), hint: t('inbox.reasonHint') },
  ];
  const [chosen, choose] = useState(kinds[0]?.name);
  const field = kinds.find(({ name }) => name === chosen);
  const pattern = { namespace: String(values.namespace ?? ''), name: String(values.name ?? '') };
  const onSubmit = (): void => {
    const destination = field && { [field.name]: values[field.name] };
    if ('pattern' in what)
      api.send(callApi({ route: 'POST /assignment-rules', body: { ...pattern, ...destination } }), close);
    else api.send(callApi({ route: 'POST /assignments', body: { jobIds: what.jobIds, ...destination } }), close);
  };
  return (
    <ModalForm api={api} onSubmit={onSubmit}>
      {'pattern' in what && (
        <>
          <Fields
            fields={[
              { name: 'namespace', label: t('label.namespace'), required: true },
              { name: 'name', label: t('inbox.jobName'), required: true },
            ]}
            values={values}
            onChange={setValues}
          />
          <LivePreview {...pattern} />
        </>
      )}
      <fieldset className="flex flex-wrap gap-x-5 gap-y-1">
        <legend className="mb-1 font-medium">{t('inbox.destination')}</legend>
        {kinds.map(({ name }) => (
          <label key={name} className="flex items-center gap-2">
            <input type="radio" name="destination" checked={name === chosen} onChange={() => choose(name)} />{' '}
            {t(`inbox.to.${name as 'activityId'}`)}
          </label>
        ))}
      </fieldset>
      {field && (
        <Field
          field={{ ...field, required: true }}
          value={values[field.name]}
          onChange={(value) => setValues({ ...values, [field.name]: value })}
        />
      )}
    </ModalForm>
  );
}

export function SortDialog(props: Opener & Sorting): ReactElement {
  return <Modal {...props}>{(close) => <Body {...props} close={close} />}</Modal>;
}
