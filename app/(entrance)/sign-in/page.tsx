import type { ReactElement } from 'react';
import { filtersOf, type PageInput, translator } from '@/app/_session/visit';
import { ProviderButton } from '@/components/auth/provider-button';
import { SignInForm } from '@/components/auth/sign-in-form';
import { DocumentTitle, Notice } from '@/components/ui/page';
import { configuredProvider } from '@/lib/auth/single-sign-on';
import { hasAdmin } from '@/lib/auth/users';
import { currentStore } from '@/lib/base/installation';

export default async function SignInPage(input: PageInput): Promise<ReactElement> {
  const { error } = await filtersOf(input);
  const provider = configuredProvider();
  const t = await translator();
  return (
    <>
      <DocumentTitle title={t('auth.signIn')} />
      <h1 className="text-lg font-semibold">{t('auth.signIn')}</h1>
      {error && <Notice tone="warn">{t(error === 'no-role' ? 'auth.noRole' : 'auth.providerFailed')}</Notice>}
      {provider && <ProviderButton />}
      {!provider && !(await hasAdmin(currentStore())) && <p className="text-quiet">{t('auth.noAdmin')}</p>}
      <SignInForm />
    </>
  );
}
