'use client';

import { type ReactElement, useState } from 'react';
import { Fields, type FormField, type FormValues, submitted } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { ListForm } from '@/components/ui/list-dialog';
import { Modal, ModalForm } from '@/components/ui/modal';
import { plainOptions } from '@/components/ui/options';
import { useApi } from '@/components/ui/use-api';
import type { Planned } from '@/lib/register/import/plan-activity';
import type { PreviewRow } from '@/lib/register/import/preview';
import type { Import, Upload } from './use-import';

/** By row of the record: its form, and for a list the words for "none". */
export type Editors = Record<string, { fields: FormField[]; isList: boolean; none?: string }>;

type Correction = NonNullable<Upload['corrections']>[number];

export function correctionAt({ corrections }: Upload, place: string): Correction {
  return corrections?.find((one) => one.place === place) ?? { place };
}

/** It comes first, so that a refusal names it as `corrections.0`. */
export function withCorrection(upload: Upload, correction: Correction): Upload {
  return {
    ...upload,
    corrections: [correction, ...(upload.corrections ?? []).filter(({ place }) => place !== correction.place)],
  };
}

interface ValuesFormProps {
  fields: FormField[];
  values: FormValues;
  path: string;
  save(values: object): Promise<unknown>;
  close(): void;
}

export function ValuesForm({ fields, values: initial, path, save, close }: ValuesFormProps): ReactElement {
  const api = useApi();
  const [values, setValues] = useState(initial);
  return (
    <ModalForm api={api} onSubmit={() => api.send(save(submitted(fields, values)), close)}>
      <Fields fields={fields} within={`${path}.`} values={values} onChange={setValues} />
    </ModalForm>
  );
}

interface Props {
  state: Import;
  activity: Planned;
  row: PreviewRow;
  editor: Editors[string];
}

export function CorrectionDialog({ state: { upload, attempt }, activity, row, editor }: Props): ReactElement {
  const t = useT();
  const correction = correctionAt(upload, activity.place);
  const save = (record: object): Promise<void> =>
    attempt(withCorrection(upload, { ...correction, record: { ...correction.record, ...record } }));
  const groups =
    activity.fields.find(({ field }) => field === 'subjects')?.entries?.map(({ subject }) => String(subject)) ?? [];
  const fields = editor.fields.flatMap((one) =>
    one.name !== 'subjects' ? one : groups.length > 0 ? { ...one, options: plainOptions(groups) } : [],
  );
  const path = 'corrections.0.record';
  return (
    <Modal
      label={t('import.correct')}
      title={`${row.label}, ${activity.name}`}
      intro={row.cells.map(({ heading, text }) => `${heading}: ${text}`).join(' · ')}
    >
      {(close) =>
        editor.isList ? (
          <ListForm
            fields={fields}
            entries={row.entries}
            none={editor.none}
            path={`${path}.${row.field}`}
            save={(entries) => save({ [row.field]: entries })}
            close={close}
          />
        ) : (
          <ValuesForm fields={fields} values={row.entries?.[0] ?? {}} path={path} save={save} close={close} />
        )
      }
    </Modal>
  );
}
