'use client';

import type { Attributes, ReactElement } from 'react';
import { ActionButton } from './action-button';
import type { Call, Route, Target } from './api';
import { type Form, FormDialog, type Sending } from './form-dialog';
import { useT } from './language';
import { Badge } from './page';

/** `title` names the thing that is acted on. */
type About = Attributes & Omit<Form, 'label'> & { title: string };

export function ChangeDialog<Name extends Route>(props: About & Sending<Name>): ReactElement {
  return <FormDialog<Name> {...props} label={useT()('ui.change')} />;
}

export function RemoveDialog<Name extends Route>(props: About & Target<Name>): ReactElement {
  return <FormDialog<Name> {...props} label={useT()('ui.remove')} />;
}

export function UndoButton<Name extends Route>(props: About & Call<Name>): ReactElement {
  return <ActionButton<Name> {...props} label={useT()('ui.undo')} />;
}

/** For a key. One that is revoked says so instead. */
export function RevokeDialog<Name extends Route>(props: About & Target<Name> & { revoked: boolean }): ReactElement {
  const t = useT();
  if (props.revoked) return <Badge tone="plain">{t('settings.revoked')}</Badge>;
  return <FormDialog<Name> {...props} label={t('settings.revoke')} />;
}
