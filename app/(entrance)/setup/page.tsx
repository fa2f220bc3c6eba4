import type { ReactElement } from 'react';
import { filtersOf, type PageInput, titled, translator } from '@/app/_session/visit';
import { SignInForm } from '@/components/auth/sign-in-form';
import { invitee } from '@/lib/auth/invitations';
import { currentStore } from '@/lib/base/installation';

export const generateMetadata = titled('auth.setPassword');

export default async function SetupPage(input: PageInput): Promise<ReactElement> {
  const t = await translator();
  const { token = '' } = await filtersOf(input);
  const invited = await invitee(currentStore(), token);
  if (!invited) return <h1>{t('refusal.link-spent')}</h1>;
  return (
    <>
      <h1 className="text-lg font-semibold">
        {invited === 'first-admin' ? t('auth.firstAdmin') : t('auth.welcome', { name: invited.name })}
      </h1>
      <SignInForm invitation={{ token, first: invited === 'first-admin' }} />
    </>
  );
}
