'use client';

import { signIn } from 'next-auth/react';
import { type ReactElement, useState, useTransition } from 'react';
import { callApi, Problem } from '@/components/ui/api';
import { Field, type FormField, type FormValues } from '@/components/ui/field';
import { FormErrors } from '@/components/ui/form-errors';
import { useT } from '@/components/ui/language';
import { problemOf } from '@/components/ui/use-api';
import { causeOf } from '@/lib/auth/refusal';

interface Props {
  invitation?: { token: string; first: boolean };
  /** A path that `returnPath` has checked. */
  next?: string;
}

/** With an invitation it sets the password first. The first admin has no name or address yet. */
export function SignInForm({ invitation, next = '/' }: Props): ReactElement {
  const t = useT();
  const [values, setValues] = useState<FormValues>({});
  const [problem, setProblem] = useState<Problem | null>(null);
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
        ? await callApi({
            route: 'POST /setup',
            body: { ...values, password: String(values.password), token: invitation.token },
          })
        : values;
      const result = await signIn('credentials', {
        email,
        password: values.password,
        code: values.code ?? '',
        redirect: false,
        redirectTo: '/',
      });
      if (result.error) setProblem(new Problem({ detail: t(`auth.${causeOf(result.code)}`) }));
      else location.assign(next + location.hash);
    } catch (failure) {
      setProblem(problemOf(failure, t));
    }
  };
  return (
    <form className="space-y-4" action={() => transition(enter)}>
      <FormErrors problem={problem}>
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
      </FormErrors>
      <button type="submit" className="button-primary w-full justify-center" disabled={busy}>
        {t(invitation ? 'auth.setPassword' : 'auth.signIn')}
      </button>
    </form>
  );
}
