'use client';

import { Plus, Trash2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { pluck } from '@/lib/base/collections';
import { type BodyOf, type Route, submitForm, type Target } from './api';
import { Checkbox, Fields, type FormField, type FormValues, submitted } from './field';
import { useT } from './language';
import { Modal, ModalForm, type Opener } from './modal';
import { useApi } from './use-api';

interface Entries {
  fields: FormField[];
  entries: FormValues[] | null;
  /** The words for "we say none", where that is an answer. */
  none?: string;
}

interface ListFormProps extends Entries {
  /** Where the list stands in the request's body, for its errors. */
  path: string;
  save(entries: object[] | null): Promise<unknown>;
  close(): void;
}

export function ListForm({ fields, entries: initial, none, path, save, close }: ListFormProps): ReactElement {
  const t = useT();
  const api = useApi();
  const [rows, setRows] = useState((initial?.length ? initial : [{}]).map((values, key) => ({ key, values })));
  const [saysNone, setSaysNone] = useState(initial?.length === 0 && none !== undefined);
  const isBlank = (values: FormValues): boolean => Object.values(values).every((value) => !value?.length);
  // The route numbers its errors by the rows that were sent.
  const [sentKeys, setSentKeys] = useState<number[]>([]);
  const onSubmit = (): void => {
    const filled = rows.filter(({ values }) => !isBlank(values));
    setSentKeys(pluck(filled, 'key'));
    const entries = filled.map(({ values }) => submitted(fields, values));
    api.send(save(saysNone ? [] : entries.length > 0 ? entries : null), close);
  };
  return (
    <ModalForm api={api} onSubmit={onSubmit}>
      {none && <Checkbox label={none} checked={saysNone} onChange={() => setSaysNone(!saysNone)} />}
      {!saysNone && (
        <>
          {rows.map(({ key, values }) => (
            <div key={key} className="flex items-start gap-2 rounded-lg bg-wash p-3">
              <Fields
                fields={isBlank(values) ? fields.map((field) => ({ ...field, required: false })) : fields}
                within={`${path}.${sentKeys.indexOf(key)}.`}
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

interface List extends Entries {
  route: Route;
  id?: string;
  /** Where the list goes in the body, and under which key that stands, if any. */
  name: string;
  within?: string;
  fixed?: object;
}

function Body({ route, id, name, within, close, ...list }: List & { close(): void }): ReactElement {
  const [fixed] = useState(list.fixed);
  const save = (entries: object[] | null): Promise<unknown> => {
    const body = { ...fixed, [name]: entries };
    return submitForm({ route, id, body: within ? { [within]: body } : body });
  };
  return <ListForm {...list} path={within ? `${within}.${name}` : name} save={save} close={close} />;
}

type Place<Sent> =
  | { name: keyof Sent; within?: never; fixed?: Partial<Sent> }
  | {
      [Key in keyof Sent]-?: { within: Key; name: keyof NonNullable<Sent[Key]>; fixed?: Partial<Sent[Key]> };
    }[keyof Sent];

export function ListDialog<Name extends Route>(
  props: Opener & Omit<List, 'route'> & Target<Name> & NoInfer<Place<BodyOf<Name>>>,
): ReactElement {
  return <Modal {...props}>{(close) => <Body {...props} close={close} />}</Modal>;
}
