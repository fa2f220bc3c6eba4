'use client';

import { type ReactElement, useState } from 'react';
import { callApi } from '@/components/ui/api';
import { Field, type Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm } from '@/components/ui/modal';
import { textOptions } from '@/components/ui/options';
import { useApi } from '@/components/ui/use-api';

const MEANINGS = [
  'data_category',
  'special_category',
  'subject_type',
  'pii',
  'purpose',
  'legal_basis',
  'retention',
  'residency',
  'owner',
  'nothing',
] as const;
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
  const [scope, setScope] = useState('value');
  const [means, setMeans] = useState<Means>(MEANINGS.find((one) => one === topic) ?? 'data_category');
  const [as, setAs] = useState('');
  const scopes = [
    { value: 'value', label: t('tags.thisValue', { value }) },
    { value: 'key', label: t('tags.everyValue', { key }) },
  ];
  const wording = { name: 'as', label: t('tags.as'), hint: t('tags.asHint'), options: options[means] };
  const body = { key, value: scope === 'value' ? value : null, means, as: as || null };
  return (
    <ModalForm api={api} onSubmit={() => api.send(callApi({ route: 'POST /tag-mappings', body }), close)}>
      <Field
        field={{ name: 'scope', label: t('tags.scope'), required: true, options: scopes }}
        value={scope}
        onChange={(chosen) => setScope(String(chosen))}
      />
      <Field
        field={{
          name: 'means',
          label: t('tags.means'),
          required: true,
          options: textOptions('tags.means', MEANINGS, t),
        }}
        value={means}
        onChange={(chosen) => {
          setMeans(chosen as Means);
          setAs('');
        }}
      />
      {means !== 'pii' && means !== 'nothing' && (
        <Field field={wording} value={as} onChange={(chosen) => setAs(String(chosen))} />
      )}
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
