import type { ReactElement } from 'react';
import { filtersOf, type PageInput, translator } from '@/app/_session/visit';
import { ProviderButton } from '@/components/auth/provider-button';
import { RefusalNotice } from '@/components/auth/refusal-notice';
import { SignInForm } from '@/components/auth/sign-in-form';
import { DocumentTitle } from '@/components/ui/page';
import { invitee } from '@/lib/auth/invitations';
import { configuredProvider } from '@/lib/auth/single-sign-on';
import { currentStore } from '@/lib/base/installation';

export default async function SetupPage(input: PageInput): Promise<ReactElement> {
  const t = await translator();
  const { token = '', error } = await filtersOf(input);
  const invited = await invitee(currentStore(), token);
  const title = <DocumentTitle title={t('auth.setPassword')} />;
  if (!invited)
    return (
      <>
        {title}
        <h1>{t('refusal.link-spent')}</h1>
      </>
    );
  const first = invited === 'first-admin';
  const mayConnect = !first && configuredProvider() !== null;
  const maySetPassword = first || invited.provider === null;
  return (
    <>
      {title}
      <h1 className="text-lg font-semibold">
        {first ? t('auth.firstAdmin') : t('auth.welcome', { name: invited.name })}
      </h1>
      {error && <RefusalNotice code={error} />}
      {mayConnect && <ProviderButton invitation={token} />}
      {mayConnect && maySetPassword && <p className="text-quiet">{t('auth.orPassword')}</p>}
      {maySetPassword && <SignInForm invitation={{ token, first }} />}
    </>
  );
}
