import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { HiddenNamespaces } from '@/components/settings/hidden-namespaces';
import { AreaHeader } from '@/components/shell/area-header';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { hiddenNamespacesField, textOptions } from '@/components/ui/options';
import { RevokeDialog } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { listKeys } from '@/lib/auth/keys';
import { ROLES } from '@/lib/auth/permissions';
import { withHidings } from '@/lib/lineage/visibility';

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
        rows={await read(async (store) => withHidings(store, await listKeys(store)))}
        empty={t('settings.noKeys')}
        columns={[
          [t('field.name'), (key) => withNote(key.name, `${key.hint}…`), 'name'],
          [t('settings.role'), (key) => t(`role.${key.role}`), 'role'],
          [t('settings.namespaces'), (key) => key.namespaces?.join(', ') ?? t('ui.all')],
          [t('settings.hidden'), ({ hides }) => <HiddenNamespaces hidings={hides} />],
          [t('label.environment'), (key) => key.environment, 'environment'],
          [t('pdf.made'), (key) => t.date(key.createdAt), 'createdAt'],
        ]}
        actions={({ id, name, revokedAt }) => (
          <RevokeDialog
            revoked={Boolean(revokedAt)}
            title={name}
            intro={t('settings.revokeIntro')}
            route="DELETE /keys/{id}"
            id={id}
          />
        )}
      />
    </>
  );
}
