'use client';

import { signIn } from 'next-auth/react';
import { type ReactElement, useState, useTransition } from 'react';
import { Field, type FormField, type FormValues } from '@/components/ui/field';
import { useT } from '@/components/ui/language';
import { ErrorLine } from '@/components/ui/modal';
import { callApi, Problem } from '@/components/ui/use-api';

/** With an invitation it sets the password first. The first admin has no name or address yet. */
export function SignInForm({ invitation }: { invitation?: { token: string; first: boolean } }): ReactElement {
  const t = useT();
  const [values, setValues] = useState<FormValues>({});
  const [error, setError] = useState<string | null>(null);
  const [busy, transition] = useTransition();
  const fields: (FormField | false | undefined)[] = [
    invitation?.first && { name: 'name', label: t('settings.personName'), autoComplete: 'name' },
    (!invitation || invitation.first) && {
      name: 'email',
      label: t('field.email'),
      kind: 'email',
      autoComplete: 'username',
    },
    {
      name: 'password',
      label: t('auth.password'),
      kind: 'password',
      hint: invitation && t('auth.passwordHint'),
      autoComplete: invitation ? 'new-password' : 'current-password',
    },
    !invitation && { name: 'code', label: t('auth.code'), hint: t('auth.codeHint'), autoComplete: 'one-time-code' },
  ];
  const enter = async (): Promise<void> => {
    try {
      const { email } = invitation
        ? await callApi<FormValues>('POST /setup', { ...values, token: invitation.token })
        : values;
      const result = await signIn('credentials', {
        email,
        password: values.password,
        code: values.code ?? '',
        redirect: false,
        redirectTo: '/',
      });
      if (result.error) setError(t(result.code === 'throttled' ? 'auth.throttled' : 'auth.wrong'));
      else location.assign('/');
    } catch (failure) {
      setError(failure instanceof Problem ? failure.message : t('ui.offline'));
    }
  };
  return (
    <form className="space-y-4" action={() => transition(enter)}>
      {fields.map(
        (field) =>
          field && (
            <Field
              key={field.name}
              field={{ ...field, required: field.name !== 'code' }}
              value={values[field.name]}
              onChange={(value) => setValues({ ...values, [field.name]: value })}
            />
          ),
      )}
      <ErrorLine error={error} />
      <button type="submit" className="button-primary w-full justify-center" disabled={busy}>
        {t(invitation ? 'auth.setPassword' : 'auth.signIn')}
      </button>
    </form>
  );
}
