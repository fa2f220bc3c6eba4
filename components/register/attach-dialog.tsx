'use client';

import { type ReactElement, useState } from 'react';
import { Problem, submitForm } from '@/components/ui/api';
import { Fields, type FormField, type FormValues, type Option, submitted } from '@/components/ui/field';
import { FileDrop } from '@/components/ui/file-drop';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm } from '@/components/ui/modal';
import { base64Of } from '@/components/ui/read-file';
import { useApi } from '@/components/ui/use-api';

interface Props {
  owner: { activityId: string } | { recipientId: string } | { caseId: string };
  title: string;
  topics: Option[];
  limitMib: number;
}

function Body({ owner, topics, limitMib, close }: Props & { close(): void }): ReactElement {
  const t = useT();
  const api = useApi();
  const [file, setFile] = useState<File>();
  const [values, setValues] = useState<FormValues>({});
  const fields: FormField[] = [
    { name: 'topic', label: t('attachments.topic'), required: true, options: topics },
    { name: 'datedOn', label: t('attachments.datedOn'), kind: 'date', required: values.topic === 'assessment' },
  ];
  const upload = async (chosen: File): Promise<unknown> => {
    if (chosen.size > limitMib * 2 ** 20)
      throw new Problem({ detail: t('refusal.body-too-large', { limit: limitMib }) });
    const sent = { fileName: chosen.name, content: await base64Of(chosen) };
    if ('caseId' in owner) return submitForm({ route: 'POST /cases/{id}/files', id: owner.caseId, body: sent });
    return submitForm({ route: 'POST /attachments', body: { ...owner, ...submitted(fields, values), ...sent } });
  };
  return (
    <ModalForm api={api} onSubmit={() => file && api.send(upload(file), close)}>
      <FileDrop small required label={file?.name ?? t('ui.chooseFile')} onFile={setFile} />
      {topics.length > 0 && <Fields fields={fields} values={values} onChange={setValues} />}
    </ModalForm>
  );
}

export function AttachDialog(props: Props): ReactElement {
  const t = useT();
  return (
    <Modal label={t('attachments.add')} title={props.title} intro={t('attachments.intro', { limit: props.limitMib })}>
      {(close) => <Body {...props} close={close} />}
    </Modal>
  );
}
