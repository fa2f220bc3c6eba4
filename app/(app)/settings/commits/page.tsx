import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf, FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { storedSecretField } from '@/components/ui/options';
import { Fact, Notice, Section } from '@/components/ui/page';
import { ChangeDialog, RemoveDialog, RevokeDialog } from '@/components/ui/row-actions';
import { TableSection } from '@/components/ui/table';
import { checkSummary } from '@/lib/connectors/git/check-queue';
import { listRepositories } from '@/lib/connectors/git/repositories';
import { listTrustedKeys } from '@/lib/connectors/git/trusted-keys';

export default async function CommitsPage(): Promise<ReactElement> {
  const { read, t } = await visit('connectors:manage');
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
    { name: 'publicKey', label: t('git.publicKey'), kind: 'paragraph', required: true, hint: t('git.keyHint') },
  ];
  return (
    <>
      <AreaHeader path="/settings/commits" />
      <TableSection
        title={t('git.repositories')}
        action={<FormDialog label={t('git.add')} route="POST /repositories" fields={fields} />}
        rows={await read(listRepositories)}
        empty={t('git.none')}
        columns={[
          [t('field.name'), (one) => one.name, 'name'],
          [t('git.url'), (one) => one.url, 'url'],
          [t('git.covers'), (one) => one.covers.join(', ')],
        ]}
        actions={({ id, ...values }) => (
          <>
            <RemoveDialog title={values.name} route="DELETE /repositories/{id}" id={id} />
            <ChangeDialog
              title={values.name}
              route="PUT /repositories/{id}"
              id={id}
              fields={[...fields, storedSecretField(t)]}
              values={values}
            />
          </>
        )}
      />
      <TableSection
        title={t('git.keys')}
        action={<FormDialog label={t('git.addKey')} route="POST /trusted-keys" fields={keyFields} />}
        rows={await read(listTrustedKeys)}
        empty={t('git.noKeys')}
        columns={[
          [t('field.name'), (key) => key.name, 'name'],
          [t('git.fingerprint'), (key) => key.fingerprint],
          [t('settings.until'), (key) => key.expiresOn && t.date(key.expiresOn), 'expiresOn'],
        ]}
        actions={({ id, name, revoked }) => (
          <RevokeDialog
            revoked={revoked}
            title={name}
            intro={t('git.revokeIntro')}
            route="DELETE /trusted-keys/{id}"
            id={id}
          />
        )}
      />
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
