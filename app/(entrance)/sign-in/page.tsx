import type { ReactElement } from 'react';
import { titled, translator } from '@/app/_session/visit';
import { SignInForm } from '@/components/auth/sign-in-form';
import { hasAdmin } from '@/lib/auth/users';
import { currentStore } from '@/lib/base/installation';

export const generateMetadata = titled('auth.signIn');

export default async function SignInPage(): Promise<ReactElement> {
  const t = await translator();
  return (
    <>
      <h1 className="text-lg font-semibold">{t('auth.signIn')}</h1>
      {!(await hasAdmin(currentStore())) && <p className="text-quiet">{t('auth.noAdmin')}</p>}
      <SignInForm />
    </>
  );
}
