'use client';

import { type ReactElement, useState } from 'react';
import { sameJson } from '@/lib/base/collections';
import { type BodyOf, type Route, submitForm, type Target } from './api';
import { type FieldOf, Fields, type FormField, type FormValues, submitted } from './field';
import { useT } from './language';
import { Modal, ModalForm, type Opener } from './modal';
import { Told } from './told';
import { STAY, useApi } from './use-api';

export interface Form extends Opener {
  values?: FormValues;
  /** "Save", unless there are no fields: then the dialog only confirms, and repeats its label. */
  submit?: string;
  /** The page to go to. `{id}` is filled from the answer. */
  next?: string;
  /** Sends only the fields that were changed, for a route that leaves the others as they are. */
  changesOnly?: boolean;
  /** A secret in the answer, to be shown once. */
  reveal?: 'key' | 'link' | 'url';
  onDone?(answer: never): void;
}

/** `idField` asks for the route's `{id}`. `fixed` is sent along, as it was when the dialog opened. */
export type Sending<Name extends Route> = (
  | (Target<Name> & { route: Name; fields?: NoInfer<FieldOf<Name>>[] })
  | { idField: FormField }
) & { route: Name; fixed?: NoInfer<Partial<BodyOf<Name>>> };

interface Sent {
  route: Route;
  id?: string;
  idField?: FormField;
  fields?: FormField[];
  fixed?: object;
}

/** A field named "a.b" goes into the body as `b` within `a`. */
function nested(flat: object): object {
  const body: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(flat)) {
    const [outer = '', inner] = name.split('.');
    body[outer] = inner ? { ...(body[outer] as object), [inner]: value } : value;
  }
  return body;
}

function Body({ close, ...props }: Form & Sent & { close(): void }): ReactElement {
  const { route, id, idField, fields = idField ? [idField] : [], next, reveal, onDone } = props;
  const submit = props.submit ?? (fields.length === 0 ? props.label : undefined);
  const t = useT();
  const api = useApi();
  const [initial] = useState(props.values ?? {});
  const [values, setValues] = useState(initial);
  const [fixed] = useState(props.fixed);
  const [secret, setSecret] = useState<string>();
  const [notice, setNotice] = useState<string>();
  if (notice) return <Told notice={notice} close={close} />;
  if (secret && reveal) {
    return (
      <>
        <p>{t(`ui.reveal.${reveal}`)}</p>
        <pre className="select-all">{secret}</pre>
        <button type="button" className="button-primary" onClick={close}>
          {t('ui.done')}
        </button>
      </>
    );
  }
  const onSubmit = (): void => {
    const isChanged = ({ name }: FormField): boolean => !sameJson(values[name] || null, initial[name] || null);
    const body = submitted(props.changesOnly ? fields.filter(isChanged) : fields, values);
    const call = { route, id: idField ? String(body[idField.name]) : id, body: nested({ ...fixed, ...body }) };
    api.send(submitForm(call) as Promise<Record<string, string>>, (answer) => {
      setNotice(answer.notice);
      if (answer.notice) return STAY;
      if (reveal) setSecret((reveal === 'link' ? location.origin : '') + answer[reveal]);
      else close();
      onDone?.(answer as never);
      return next?.replace('{id}', answer.id ?? '');
    });
  };
  return (
    <ModalForm api={api} submit={submit} onSubmit={onSubmit}>
      <Fields fields={fields} values={values} onChange={setValues} />
    </ModalForm>
  );
}

export function FormDialog<Name extends Route>(props: Form & Sending<Name>): ReactElement {
  return <Modal {...props}>{(close) => <Body {...(props as Form & Sent)} close={close} />}</Modal>;
}
