'use client';

import { type ReactElement, useEffect, useState } from 'react';
import { callApi, type Problem } from '@/components/ui/api';
import { Field, type Option } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { Modal, ModalForm } from '@/components/ui/modal';
import { Notice, Section } from '@/components/ui/page';
import { problemOf, useApi } from '@/components/ui/use-api';
import type { ReadState } from '@/lib/register/activities/edit';
import type { Conflict, MergePreview } from '@/lib/register/activities/merging/preview';
import { Changes } from './changes';

interface Props {
  id: string;
  read: ReadState;
  others: Option[];
}

type Side = 'own' | 'other';
type Choices = Partial<Record<Conflict['field'], Side>>;

interface PreviewProps {
  preview: MergePreview;
  choices: Choices;
  onChoose(choices: Choices): void;
}

function Preview({
  preview: { conflicts, changes, halfAnswered, jobs },
  choices,
  onChoose,
}: PreviewProps): ReactElement {
  const t = useT();
  const choice = (conflict: Conflict, side: Side): ReactElement => (
    <label className="flex min-h-6 min-w-0 items-center gap-2">
      <input
        type="radio"
        required
        name={conflict.field}
        checked={choices[conflict.field] === side}
        onChange={() => onChoose({ ...choices, [conflict.field]: side })}
      />
      {conflict[side]}
    </label>
  );
  return (
    <>
      {conflicts.length > 0 && (
        <Section title={t('merge.conflicts')}>
          <p className="note">{t('merge.conflictsHint')}</p>
          {conflicts.map((conflict) => (
            <fieldset key={conflict.field} className="grid gap-x-4 sm:grid-cols-2">
              <legend className="text-quiet">{conflict.label}</legend>
              {choice(conflict, 'own')}
              {choice(conflict, 'other')}
            </fieldset>
          ))}
        </Section>
      )}
      <Section title={t('merge.changes')}>
        <Changes changes={changes} />
        <p>{t('merge.jobs', { count: jobs })}</p>
      </Section>
      {halfAnswered.length > 0 && (
        <Notice tone="warn">{t('merge.halfAnswered', { rows: halfAnswered.join('; ') })}</Notice>
      )}
    </>
  );
}

function Body({ id, others, close, ...props }: Props & { close(): void }): ReactElement {
  const t = useT();
  const api = useApi();
  const [read] = useState(props.read);
  const [otherId, setOtherId] = useState('');
  const [preview, setPreview] = useState<MergePreview | null>(null);
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const [choices, setChoices] = useState<Choices>({});
  useEffect(() => {
    let current = true;
    setPreview(null);
    setRefusal(null);
    setChoices({});
    if (otherId)
      callApi({ route: 'GET /activities/{id}/merge', id, query: { otherId } }).then(
        (answer) => current && setPreview(answer),
        (failure) => current && setRefusal(problemOf(failure, t)),
      );
    return () => {
      current = false;
    };
  }, [id, otherId, t]);
  const onSubmit = (): void => {
    if (!preview) return;
    const take = preview.conflicts.flatMap(({ field }) => (choices[field] === 'other' ? field : []));
    const body = { ...read, otherId, otherSeen: preview.otherDigest, take };
    api.send(callApi({ route: 'POST /activities/{id}/merge', id, body }), close);
  };
  const state = { ...api, busy: api.busy || !preview, problem: refusal ?? api.problem };
  return (
    <ModalForm api={state} submit={t('merge.submit')} onSubmit={onSubmit}>
      <Field
        field={{ name: 'otherId', label: t('sheet.activity'), options: others }}
        value={otherId}
        onChange={(value) => setOtherId(String(value))}
      />
      {preview && <Preview preview={preview} choices={choices} onChoose={setChoices} />}
    </ModalForm>
  );
}

/** Nothing is chosen in advance, and nothing is merged before its preview has been shown. */
export function MergeDialog(props: Props): ReactElement {
  const t = useT();
  return (
    <Modal label={t('activity.merge')} intro={t('activity.mergeIntro')} look="button-link">
      {(close) => <Body {...props} close={close} />}
    </Modal>
  );
}
