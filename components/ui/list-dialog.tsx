'use client';

import { Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { Fields, type FormField, type FormValues, submitted } from './field';
import { useT } from './language';
import { Modal, ModalForm, type Opener } from './modal';
import { type Route, useApi } from './use-api';

interface List {
  route: Route;
  /** Where the list goes in the body, and under which key that stands, if any. */
  name: string;
  within?: string;
  fixed?: object;
  fields: FormField[];
  entries: FormValues[] | null;
  /** The words for "we say none", where that is an answer. */
  none?: string;
}

function Body({
  route,
  name,
  within,
  fixed: given,
  fields,
  entries: initial,
  none,
  close,
}: List & { close(): void }): ReactElement {
  const [t, api] = [useT(), useApi()];
  const [rows, setRows] = useState((initial?.length ? initial : [{}]).map((values, key) => ({ key, values })));
  const [saysNone, setSaysNone] = useState(initial?.length === 0 && none !== undefined);
  const [fixed] = useState(given);
  const isBlank = (values: FormValues): boolean => Object.values(values).every((value) => !value?.length);
  const onSubmit = (): void => {
    const entries = rows.filter(({ values }) => !isBlank(values)).map(({ values }) => submitted(fields, values));
    const body = { ...fixed, [name]: saysNone ? [] : entries.length > 0 ? entries : null };
    api.send(route, within ? { [within]: body } : body, close);
  };
  return (
    <ModalForm api={api} onSubmit={onSubmit}>
      {none && (
        <label className="flex items-center gap-2">
          <input type="checkbox" checked={saysNone} onChange={({ target }) => setSaysNone(target.checked)} /> {none}
        </label>
      )}
      {!saysNone && (
        <>
          {rows.map(({ key, values }) => (
            <div key={key} className="flex items-start gap-2 rounded-lg bg-wash p-3">
              <Fields
                fields={isBlank(values) ? fields.map((field) => ({ ...field, required: false })) : fields}
                values={values}
                onChange={(changed) => setRows(rows.map((row) => (row.key === key ? { key, values: changed } : row)))}
              />
              <button
                type="button"
                className="p-1 text-quiet hover:text-bad"
                aria-label={t('ui.remove')}
                onClick={() => setRows(rows.filter((row) => row.key !== key))}
              >
                <Trash2 size={16} />
              </button>
            </div>
          ))}
          <button
            type="button"
            className="button"
            onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, values: {} }])}
          >
            <Plus size={15} /> {t('ui.addAnother')}
          </button>
        </>
      )}
    </ModalForm>
  );
}

export function ListDialog(props: Opener & List): ReactElement {
  return <Modal {...props}>{(close) => <Body {...props} close={close} />}</Modal>;
}
