import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { hiddenNamespacesField } from '@/components/settings/hidden-namespaces';
import { SettingsHeader } from '@/components/settings/settings-header';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, Table } from '@/components/ui/page';
import { listKeys } from '@/lib/auth/keys';
import { ROLES } from '@/lib/auth/permissions';

export const generateMetadata = titled('settings.keys');

export default async function KeysPage(): Promise<ReactElement> {
  const { read, principal, t } = await visit('access:manage');
  const fields: FieldOf<'POST /keys'>[] = [
    { name: 'name', label: t('field.name'), required: true },
    {
      name: 'role',
      label: t('settings.role'),
      kind: 'select',
      required: true,
      options: ROLES.map((value) => ({ value, label: t(`role.${value}`) })),
    },
    { name: 'namespaces', label: t('settings.namespaces'), kind: 'lines', hint: t('settings.namespacesHint') },
    { name: 'environment', label: t('label.environment'), hint: t('settings.environmentHint') },
    hiddenNamespacesField(t),
  ];
  return (
    <>
      <SettingsHeader path="/settings/keys" principal={principal} t={t}>
        <FormDialog
          label={t('settings.newKey')}
          look="button-primary"
          route="POST /keys"
          reveal="key"
          fields={fields}
        />
      </SettingsHeader>
      <Table
        rows={await read(listKeys)}
        empty={t('settings.noKeys')}
        columns={[
          [
            t('field.name'),
            (key) => (
              <>
                {key.name}
                <div className="note">{key.hint}…</div>
              </>
            ),
          ],
          [t('settings.role'), (key) => t(`role.${key.role}`)],
          [t('settings.namespaces'), (key) => key.namespaces?.join(', ') ?? t('ui.all')],
          [t('label.environment'), (key) => key.environment],
          [t('pdf.made'), (key) => t.date(key.createdAt)],
          [
            '',
            (key) =>
              key.revokedAt ? (
                <Badge tone="plain">{t('settings.revoked')}</Badge>
              ) : (
                <FormDialog
                  label={t('settings.revoke')}
                  title={key.name}
                  intro={t('settings.revokeIntro')}
                  submit={t('settings.revoke')}
                  look="button-link"
                  route="DELETE /keys/{id}"
                  id={key.id}
                />
              ),
          ],
        ]}
      />
    </>
  );
}
