import type { ReactElement } from 'react';
import { filtersOf, type PageInput, translator } from '@/app/_session/visit';
import { SignInForm } from '@/components/auth/sign-in-form';
import { DocumentTitle } from '@/components/ui/page';
import { invitee } from '@/lib/auth/invitations';
import { currentStore } from '@/lib/base/installation';

export default async function SetupPage(input: PageInput): Promise<ReactElement> {
  const t = await translator();
  const { token = '' } = await filtersOf(input);
  const invited = await invitee(currentStore(), token);
  const title = <DocumentTitle title={t('auth.setPassword')} />;
  if (!invited)
    return (
      <>
        {title}
        <h1>{t('refusal.link-spent')}</h1>
      </>
    );
  return (
    <>
      {title}
      <h1 className="text-lg font-semibold">
        {invited === 'first-admin' ? t('auth.firstAdmin') : t('auth.welcome', { name: invited.name })}
      </h1>
      <SignInForm invitation={{ token, first: invited === 'first-admin' }} />
    </>
  );
}
