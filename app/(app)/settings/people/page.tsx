import type { ReactElement } from 'react';
import { titled, visit } from '@/app/_session/visit';
import { hiddenNamespacesField } from '@/components/settings/hidden-namespaces';
import { SettingsHeader } from '@/components/settings/settings-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Badge, Table } from '@/components/ui/page';
import { PERSON_ROLES } from '@/lib/auth/permissions';
import { isActive, listUsers } from '@/lib/auth/users';

export const generateMetadata = titled('settings.people');

export default async function PeoplePage(): Promise<ReactElement> {
  const { read, principal, t } = await visit('access:manage');
  const name: FormField<'name'> = { name: 'name', label: t('settings.personName'), required: true };
  const expiry: FormField<'expiresOn'> = {
    name: 'expiresOn',
    label: t('settings.expiresOn'),
    kind: 'date',
    hint: t('settings.expiresHint'),
  };
  const hidden = hiddenNamespacesField(t);
  const roles: FormField<'roles'> = {
    name: 'roles',
    label: t('settings.roles'),
    kind: 'checks',
    options: PERSON_ROLES.map((value) => ({ value, label: `${t(`role.${value}`)}: ${t(`role.${value}.may`)}` })),
  };
  return (
    <>
      <SettingsHeader path="/settings/people" principal={principal} t={t}>
        <FormDialog
          label={t('settings.invite')}
          look="button-primary"
          route="POST /users"
          reveal="link"
          fields={[
            name,
            { name: 'email', label: t('field.email'), kind: 'email', required: true },
            roles,
            expiry,
            hidden,
          ]}
        />
      </SettingsHeader>
      <Table
        rows={await read(listUsers)}
        empty={null}
        columns={[
          [
            t('settings.personName'),
            (user) => (
              <>
                {user.name}
                <div className="note">{user.email}</div>
              </>
            ),
          ],
          [t('settings.roles'), (user) => user.roles.map((role) => t(`role.${role}`)).join(', ')],
          [
            t('label.status'),
            (user) => (
              <>
                <Badge tone={!isActive(user) || user.invited ? 'plain' : 'good'}>
                  {t(!isActive(user) ? 'settings.disabled' : user.invited ? 'settings.invited' : 'settings.active')}
                </Badge>
                <div className="note">
                  {user.singleSignOn ? t('account.singleSignOn') : user.secondFactor && t('account.secondFactor')}
                </div>
                <div className="note">{user.expiresOn && `${t('settings.until')} ${t.date(user.expiresOn)}`}</div>
              </>
            ),
          ],
          [
            '',
            (user) => (
              <div className="flex flex-wrap justify-end gap-x-3">
                {!user.singleSignOn && (
                  <FormDialog
                    label={t('settings.newLink')}
                    title={user.name}
                    intro={t('settings.newLinkIntro')}
                    submit={t('settings.newLink')}
                    look="button-link"
                    route="POST /users/{id}/invitations"
                    id={user.id}
                    reveal="link"
                  />
                )}
                {!user.invited && !user.disabled && (
                  <FormDialog
                    label={t('settings.signOut')}
                    title={user.name}
                    intro={t('settings.signOutIntro')}
                    submit={t('settings.signOut')}
                    look="button-link"
                    route="DELETE /users/{id}/sessions"
                    id={user.id}
                  />
                )}
                <ActionButton
                  label={t(user.disabled ? 'settings.enable' : 'settings.disable')}
                  title={user.name}
                  look="button-link"
                  route="PATCH /users/{id}"
                  id={user.id}
                  body={{ disabled: !user.disabled }}
                />
                <FormDialog
                  label={t('ui.change')}
                  title={user.name}
                  look="button-link"
                  route="PATCH /users/{id}"
                  id={user.id}
                  fields={[name, expiry, roles, hidden]}
                  values={{
                    hiddenNamespaces: user.hiddenNamespaces,
                    name: user.name,
                    roles: user.roles,
                    expiresOn: user.expiresOn,
                  }}
                />
              </div>
            ),
          ],
        ]}
      />
    </>
  );
}
