import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { SettingsHeader } from '@/components/settings/settings-header';
import type { FieldOf, FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, Fact, Notice, Section, Table } from '@/components/ui/page';
import { checkSummary } from '@/lib/connectors/git/check-queue';
import { listRepositories } from '@/lib/connectors/git/repositories';
import { listTrustedKeys } from '@/lib/connectors/git/trusted-keys';

export const generateMetadata = titled('git.title');

export default async function CommitsPage(): Promise<ReactElement> {
  const { read, principal, t } = await visit('connectors:manage');
  const { counts, causes } = await read(checkSummary);
  const name: FormField<'name'> = { name: 'name', label: t('field.name'), required: true };
  const fields: FieldOf<'POST /repositories'>[] = [
    name,
    { name: 'url', label: t('git.url'), required: true },
    { name: 'covers', label: t('git.covers'), kind: 'lines', hint: t('git.coversHint') },
    { name: 'username', label: t('connector.username') },
    { name: 'secret', label: t('git.secret'), kind: 'paragraph', hint: t('connector.secretHint') },
  ];
  const keyFields: FieldOf<'POST /trusted-keys'>[] = [
    name,
    { name: 'expiresOn', label: t('settings.until'), kind: 'date' },
    { name: 'publicKey', label: t('git.publicKey'), kind: 'paragraph', required: true },
  ];
  return (
    <>
      <SettingsHeader path="/settings/commits" principal={principal} t={t} />
      <Section
        title={t('git.repositories')}
        action={<FormDialog label={t('git.add')} route="POST /repositories" fields={fields} />}
      >
        <Table
          rows={await read(listRepositories)}
          empty={t('git.none')}
          columns={[
            [t('field.name'), (one) => one.name],
            [t('git.url'), (one) => one.url],
            [t('git.covers'), (one) => one.covers.join(', ')],
            [
              '',
              ({ id, ...values }) => (
                <div className="flex justify-end gap-3">
                  <FormDialog
                    label={t('ui.remove')}
                    title={values.name}
                    submit={t('ui.remove')}
                    look="button-link"
                    route="DELETE /repositories/{id}"
                    id={id}
                  />
                  <FormDialog
                    label={t('ui.change')}
                    title={values.name}
                    look="button-link"
                    route="PUT /repositories/{id}"
                    id={id}
                    fields={fields}
                    values={values}
                  />
                </div>
              ),
            ],
          ]}
        />
      </Section>
      <Section
        title={t('git.keys')}
        action={<FormDialog label={t('git.addKey')} route="POST /trusted-keys" fields={keyFields} />}
      >
        <Table
          rows={await read(listTrustedKeys)}
          empty={t('git.noKeys')}
          columns={[
            [t('field.name'), (key) => key.name],
            [t('git.fingerprint'), (key) => key.fingerprint],
            [t('settings.until'), (key) => key.expiresOn && t.date(key.expiresOn)],
            [
              '',
              (key) =>
                key.revoked ? (
                  <Badge tone="plain">{t('settings.revoked')}</Badge>
                ) : (
                  <FormDialog
                    label={t('settings.revoke')}
                    title={key.name}
                    intro={t('git.revokeIntro')}
                    submit={t('settings.revoke')}
                    look="button-link"
                    route="DELETE /trusted-keys/{id}"
                    id={key.id}
                  />
                ),
            ],
          ]}
        />
      </Section>
      {counts.length > 0 && (
        <Section title={t('git.checks')}>
          {causes.map((cause) => (
            <Notice key={cause} tone="warn">
              {cause}
            </Notice>
          ))}
          <dl>
            {counts.map(([verdict, count]) => (
              <Fact key={verdict} label={t(verdict ? `verdict.${verdict}` : 'git.unchecked')}>
                {t.number(count)}
              </Fact>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}
