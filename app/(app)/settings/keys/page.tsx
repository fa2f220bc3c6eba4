import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { hiddenNamespacesField } from '@/components/settings/hidden-namespaces';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { textOptions } from '@/components/ui/options';
import { Badge } from '@/components/ui/page';
import { Table, withNote } from '@/components/ui/table';
import { listKeys } from '@/lib/auth/keys';
import { ROLES } from '@/lib/auth/permissions';

export const generateMetadata = titled('settings.keys');

export default async function KeysPage(): Promise<ReactElement> {
  const { read, t } = await visit('access:manage');
  const fields: FieldOf<'POST /keys'>[] = [
    { name: 'name', label: t('field.name'), required: true },
    { name: 'role', label: t('settings.role'), required: true, options: textOptions('role', ROLES, t) },
    { name: 'namespaces', label: t('settings.namespaces'), kind: 'lines', hint: t('settings.namespacesHint') },
    { name: 'environment', label: t('label.environment'), hint: t('settings.environmentHint') },
    hiddenNamespacesField(t),
  ];
  return (
    <>
      <AreaHeader path="/settings/keys">
        <FormDialog
          label={t('settings.newKey')}
          look="button-primary"
          route="POST /keys"
          reveal="key"
          fields={fields}
        />
      </AreaHeader>
      <Table
        rows={await read(listKeys)}
        empty={t('settings.noKeys')}
        columns={[
          [t('field.name'), (key) => withNote(key.name, `${key.hint}…`), 'name'],
          [t('settings.role'), (key) => t(`role.${key.role}`), 'role'],
          [t('settings.namespaces'), (key) => key.namespaces?.join(', ') ?? t('ui.all')],
          [t('label.environment'), (key) => key.environment, 'environment'],
          [t('pdf.made'), (key) => t.date(key.createdAt), 'createdAt'],
        ]}
        actions={(key) =>
          key.revokedAt ? (
            <Badge tone="plain">{t('settings.revoked')}</Badge>
          ) : (
            <FormDialog
              label={t('settings.revoke')}
              title={key.name}
              intro={t('settings.revokeIntro')}
              route="DELETE /keys/{id}"
              id={key.id}
            />
          )
        }
      />
    </>
  );
}
