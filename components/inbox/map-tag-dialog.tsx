'use client';

import { type ReactElement, useState } from 'react';
import { callApi } from '@/components/ui/api';
import { Fields, type FormField, type FormValues, type Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm } from '@/components/ui/modal';
import { textOptions } from '@/components/ui/options';
import { useApi } from '@/components/ui/use-api';
import { TOPICS } from '@/lib/openlineage/vocabulary/topics';

const MEANINGS = [...TOPICS, 'nothing'] as const;
type Means = (typeof MEANINGS)[number];

/** The values to choose from, for the meanings that have a list. */
export type ValueOptions = Partial<Record<Means, Option[]>>;

interface Props {
  tag: { key: string; value: string; topic: string | null };
  options: ValueOptions;
}

function Body({ tag: { key, value, topic }, options, close }: Props & { close(): void }): ReactElement {
  const t = useT();
  const api = useApi();
  const first = MEANINGS.find((one) => one === topic) ?? 'data_category';
  const [values, setValues] = useState<FormValues>({ scope: 'value', means: first });
  const means = values.means as Means;
  const scopes = [
    { value: 'value', label: t('tags.thisValue', { value }) },
    { value: 'key', label: t('tags.everyValue', { key }) },
  ];
  const fields: FormField[] = [
    { name: 'scope', label: t('tags.scope'), required: true, options: scopes },
    { name: 'means', label: t('tags.means'), required: true, options: textOptions('tags.means', MEANINGS, t) },
  ];
  if (means !== 'pii' && means !== 'nothing')
    fields.push({ name: 'as', label: t('tags.as'), hint: t('tags.asHint'), options: options[means] });
  // A value of one meaning is none of another.
  const change = (next: FormValues): void => setValues(next.means === means ? next : { ...next, as: '' });
  const body = { key, value: values.scope === 'value' ? value : null, means, as: String(values.as ?? '') || null };
  return (
    <ModalForm api={api} onSubmit={() => api.send(callApi({ route: 'POST /tag-mappings', body }), close)}>
      <Fields fields={fields} values={values} onChange={change} />
    </ModalForm>
  );
}

export function MapTagDialog(props: Props): ReactElement {
  const t = useT();
  return (
    <Modal label={t('tags.map')} title={`${props.tag.key}: ${props.tag.value}`} intro={t('tags.mapIntro')}>
      {(close) => <Body {...props} close={close} />}
    </Modal>
  );
}
