import type { ReactElement } from 'react';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { storedSecretField } from '@/components/ui/options';
import { Section } from '@/components/ui/page';
import type { Translator } from '@/lib/language/translate';
import { type MailServer, SECURITIES } from '@/lib/notifications/mail-server';

type Fields = FieldOf<'PUT /mail-server'>[];

const MICROSOFT = { host: 'smtp.office365.com', port: '587', 'oauth.scope': 'https://outlook.office365.com/.default' };

export function MailServerSection({ server, t }: { server: MailServer | undefined; t: Translator }): ReactElement {
  const fieldsWith = (securities: readonly string[], credentials: Fields): Fields => [
    { name: 'host', label: 'Host', required: true },
    { name: 'port', label: 'Port', kind: 'number', required: true },
    {
      name: 'security',
      label: t('mail.security'),
      required: true,
      options: securities.map((one) => ({ value: one, label: one === 'none' ? t('form.none') : one.toUpperCase() })),
    },
    { name: 'from', label: t('mail.from'), kind: 'email', required: true },
    ...credentials,
    ...(server ? [storedSecretField(t)] : []),
    { name: 'viaProxy', label: t('mail.viaProxy'), kind: 'check', hint: t('mail.viaProxyHint') },
  ];
  const secret = { name: 'password', kind: 'password', hint: t('connector.secretHint') } as const;
  const passwordFields = fieldsWith(SECURITIES, [
    { name: 'username', label: t('connector.username') },
    { ...secret, label: t('auth.password') },
  ]);
  const oauthFields = fieldsWith(
    SECURITIES.filter((one) => one !== 'none'),
    [
      { name: 'oauth.tokenUrl', label: t('mail.tokenUrl'), required: true, hint: t('mail.tokenUrlHint') },
      { name: 'oauth.scope', label: t('mail.scope'), required: true },
      { name: 'oauth.clientId', label: t('mail.clientId'), required: true },
      { ...secret, label: t('mail.clientSecret') },
      { name: 'username', label: t('mail.mailbox'), hint: t('mail.mailboxHint') },
    ],
  );
  const { oauth, viaProxy, port = 587, ...texts }: Partial<MailServer> = server ?? {};
  const values = { ...texts, port: String(port), viaProxy: viaProxy ? 'on' : '' };
  const oauthValues = oauth
    ? { ...values, 'oauth.tokenUrl': oauth.tokenUrl, 'oauth.clientId': oauth.clientId, 'oauth.scope': oauth.scope }
    : { ...MICROSOFT, from: values.from, viaProxy: values.viaProxy };
  const dialog = { title: t('mail.server'), route: 'PUT /mail-server' } as const;
  return (
    <Section
      title={t('mail.server')}
      action={
        <>
          <FormDialog
            {...dialog}
            label={t(server && !oauth ? 'ui.change' : 'mail.withPassword')}
            fields={passwordFields}
            values={values}
          />
          <FormDialog
            {...dialog}
            label={t(oauth ? 'ui.change' : 'mail.withOauth')}
            intro={t('mail.oauthIntro')}
            fields={oauthFields}
            values={oauthValues}
          />
        </>
      }
    >
      <p className="text-quiet">
        {server ? `${server.host}:${server.port} · ${server.from}${oauth ? ' · OAuth' : ''}` : t('mail.none')}
      </p>
    </Section>
  );
}
