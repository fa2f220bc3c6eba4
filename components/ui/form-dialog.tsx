'use client';

import { type ReactElement, useState } from 'react';
import { Fields, type FormField, type FormValues, submitted } from './field';
import { useT } from './language';
import { Modal, ModalForm, type Opener } from './modal';
import { type Route, useApi } from './use-api';

interface Form {
  /** `{name}` in it is filled from that field. */
  route: Route;
  fields?: FormField[];
  values?: FormValues;
  /** Sent along, as they were when the dialog opened. */
  fixed?: object;
  submit?: string;
  /** The page to go to. `{id}` is filled from the answer. */
  next?: string;
  /** A secret in the answer, to be shown once. */
  reveal?: 'key' | 'link';
  onDone?(): void;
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

function Body({
  route,
  fields = [],
  values: initial = {},
  fixed: given,
  submit,
  next,
  reveal,
  onDone,
  close,
}: Form & { close(): void }): ReactElement {
  const [t, api] = [useT(), useApi()];
  const [values, setValues] = useState(initial);
  const [fixed] = useState(given);
  const [secret, setSecret] = useState<string>();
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
    const body = submitted(fields, values);
    api.send<Record<string, string>>(
      route.replace(/\{(\w+)\}/, (_, name) => String(body[name])) as Route,
      nested({ ...fixed, ...body }),
      (answer) => {
        if (reveal) setSecret((reveal === 'link' ? location.origin : '') + answer[reveal]);
        else close();
        onDone?.();
        return next?.replace('{id}', answer.id ?? '');
      },
    );
  };
  return (
    <ModalForm api={api} submit={submit} onSubmit={onSubmit}>
      <Fields fields={fields} values={values} onChange={setValues} />
    </ModalForm>
  );
}

export function FormDialog(props: Opener & Form): ReactElement {
  return <Modal {...props}>{(close) => <Body {...props} close={close} />}</Modal>;
}
