import { redirect } from 'next/navigation';
import type { ReactElement } from 'react';
import { signedInPerson } from '@/app/_session/next-auth';
import { filtersOf, type PageInput, translator } from '@/app/_session/visit';
import { ProviderButton } from '@/components/auth/provider-button';
import { RefusalNotice } from '@/components/auth/refusal-notice';
import { SignInForm } from '@/components/auth/sign-in-form';
import { DocumentTitle } from '@/components/ui/page';
import { returnPath } from '@/lib/auth/return-path';
import { configuredProvider, groupsGiveRoles } from '@/lib/auth/single-sign-on';
import { hasAdmin } from '@/lib/auth/users';
import { currentStore } from '@/lib/base/installation';

export default async function SignInPage(input: PageInput): Promise<ReactElement> {
  const { error, next: wanted } = await filtersOf(input);
  const next = returnPath(wanted);
  // They have signed in meanwhile, in another tab.
  if (wanted && !error && (await signedInPerson())) redirect(next);
  const provider = configuredProvider();
  const t = await translator();
  return (
    <>
      <DocumentTitle title={t('auth.signIn')} />
      <h1 className="text-lg font-semibold">{t('auth.signIn')}</h1>
      {error && <RefusalNotice code={error} />}
      {provider && <ProviderButton next={next} />}
      {!groupsGiveRoles(provider) && !(await hasAdmin(currentStore())) && (
        <p className="text-quiet">{t('auth.noAdmin')}</p>
      )}
      <SignInForm next={next} />
    </>
  );
}
