import type { ReactElement } from 'react';
import { renderSVG } from 'uqr';
import { type PageInput, visit } from '@/app/_session/visit';
import { SessionList } from '@/components/auth/session-list';
import type { FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Notice, PageHeader, Section } from '@/components/ui/page';
import { returnPath } from '@/lib/auth/return-path';
import { offerSecondFactor } from '@/lib/auth/second-factor';
import { listSessions } from '@/lib/auth/sessions';
import { listUsers } from '@/lib/auth/users';
import { byId, required } from '@/lib/base/collections';

export default async function AccountPage(input: PageInput): Promise<ReactElement> {
  const { read, principal, t, filters } = await visit('account:own', input);
  const { email, singleSignOn, secondFactor } = required(byId(await read(listUsers)).get(principal.id), 'account');
  const { secret, uri } = offerSecondFactor(email);
  const password: FormField<'password'> = {
    name: 'password',
    label: t('auth.password'),
    kind: 'password',
    autoComplete: 'current-password',
    required: true,
  };
  return (
    <>
      <PageHeader title={t('account.title')} lead={email} />
      {principal.needsSecondFactor && <Notice tone="warn">{t('account.factorNeeded')}</Notice>}
      {singleSignOn ? (
        <p>{t('account.atProvider')}</p>
      ) : (
        <>
          <Section title={t('auth.password')}>
            <FormDialog
              label={t('account.changePassword')}
              intro={t('account.changeIntro')}
              route="PUT /account/password"
              fields={[
                password,
                {
                  ...password,
                  name: 'newPassword',
                  label: t('account.newPassword'),
                  hint: t('auth.passwordHint'),
                  autoComplete: 'new-password',
                },
              ]}
            />
          </Section>
          <Section title={t('account.secondFactor')}>
            <div className="space-y-3">
              <p>{t(secondFactor ? 'account.factorOn' : 'account.factorOff')}</p>
              {secondFactor ? (
                <FormDialog
                  label={t('account.turnOff')}
                  route="POST /account/second-factor/removal"
                  fields={[password]}
                />
              ) : (
                <>
                  <img
                    src={`data:image/svg+xml,${encodeURIComponent(renderSVG(uri, { border: 4 }))}`}
                    alt={t('account.picture')}
                    className="size-48"
                  />
                  <pre className="w-fit select-all">{secret}</pre>
                  <FormDialog
                    label={t('account.turnOn')}
                    look="button-primary"
                    route="PUT /account/second-factor"
                    fixed={{ secret }}
                    next={filters.next && returnPath(filters.next)}
                    fields={[
                      { name: 'code', label: t('auth.code'), autoComplete: 'one-time-code', required: true },
                      password,
                    ]}
                  />
                </>
              )}
            </div>
          </Section>
        </>
      )}
      <Section title={t('account.sessions')}>
        <SessionList sessions={await read(listSessions, principal)} />
      </Section>
    </>
  );
}
