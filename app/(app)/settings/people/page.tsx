import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { HiddenNamespaces } from '@/components/settings/hidden-namespaces';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FormField } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { hiddenNamespacesField } from '@/components/ui/options';
import { Badge } from '@/components/ui/page';
import { ChangeDialog } from '@/components/ui/row-actions';
import { Table, withNote } from '@/components/ui/table';
import { withRoleSources } from '@/lib/auth/company-accounts';
import { PERSON_ROLES } from '@/lib/auth/permissions';
import { configuredProvider, groupsGiveRoles } from '@/lib/auth/single-sign-on';
import { isActive, listUsers, type User } from '@/lib/auth/users';
import { type Hiding, withHidings } from '@/lib/lineage/visibility';

type Person = User & { rolesFromGroups: boolean; hides: Hiding[] };

export default async function PeoplePage(): Promise<ReactElement> {
  const { read, t } = await visit('access:manage');
  const provider = configuredProvider();
  const name: FormField<'name'> = { name: 'name', label: t('settings.personName'), required: true };
  const expiry: FormField<'expiresOn'> = {
    name: 'expiresOn',
    label: t('settings.expiresOn'),
    kind: 'date',
    hint: t('settings.expiresHint'),
  };
  const email: FormField<'email'> = { name: 'email', label: t('field.email'), kind: 'email', required: true };
  const hidden = hiddenNamespacesField(t);
  const roles: FormField<'roles'> = {
    name: 'roles',
    label: t('settings.roles'),
    kind: 'checks',
    options: PERSON_ROLES.map((value) => ({ value, label: `${t(`role.${value}`)}: ${t(`role.${value}.may`)}` })),
  };
  const roleSource: FormField<'rolesFromGroups'> = {
    name: 'rolesFromGroups',
    label: t('settings.rolesFromGroups'),
    kind: 'check',
    hint: t('settings.rolesFromGroupsHint'),
  };
  const rolesOf = (user: Person): ReactElement => (
    <>
      {user.roles.map((role) => t(`role.${role}`)).join(', ')}
      <div className="note">{user.rolesFromGroups && t('settings.fromGroups')}</div>
    </>
  );
  const state = (user: User): ReactElement => (
    <>
      <Badge tone={!isActive(user) || user.invited ? 'plain' : 'good'}>
        {t(
          `settings.${user.disabled ? 'disabled' : !isActive(user) ? 'expired' : user.invited ? 'invited' : 'active'}`,
        )}
      </Badge>
      <div className="note">
        {user.singleSignOn ? t('account.singleSignOn') : user.secondFactor && t('account.secondFactor')}
      </div>
      <div className="note">{user.expiresOn && `${t('settings.until')} ${t.date(user.expiresOn)}`}</div>
    </>
  );
  const actions = (user: Person): ReactElement => {
    const { disabled, expiresOn, hiddenNamespaces } = user;
    const values = {
      name: user.name,
      roles: user.roles,
      expiresOn,
      hiddenNamespaces,
      rolesFromGroups: user.rolesFromGroups ? 'on' : '',
    };
    const source = user.singleSignOn && groupsGiveRoles(provider) ? [roleSource] : [];
    const about = { id: user.id, title: user.name };
    return (
      <>
        {(!user.singleSignOn || provider) && (
          <FormDialog
            {...about}
            label={t(user.singleSignOn ? 'settings.connectAgain' : 'settings.newLink')}
            intro={t(user.singleSignOn ? 'settings.connectAgainIntro' : 'settings.newLinkIntro')}
            route="POST /users/{id}/invitations"
            reveal="link"
          />
        )}
        {!user.invited && isActive(user) && (
          <FormDialog
            {...about}
            label={t('settings.signOut')}
            intro={t('settings.signOutIntro')}
            route="DELETE /users/{id}/sessions"
          />
        )}
        {(disabled || isActive(user)) && (
          <ActionButton
            {...about}
            label={t(disabled ? 'settings.enable' : 'settings.disable')}
            route="PATCH /users/{id}"
            body={{ disabled: !disabled }}
          />
        )}
        <ChangeDialog
          {...about}
          route="PATCH /users/{id}"
          fields={[name, expiry, ...source, roles, hidden]}
          values={values}
          changesOnly
        />
      </>
    );
  };
  return (
    <>
      <AreaHeader path="/settings/people">
        <FormDialog
          label={t('settings.invite')}
          look="button-primary"
          route="POST /users"
          reveal="link"
          fields={[name, email, roles, expiry, hidden]}
        />
      </AreaHeader>
      <Table<Person>
        rows={await read(async (store) => withHidings(store, await withRoleSources(store, await listUsers(store))))}
        columns={[
          [t('settings.personName'), (user) => withNote(user.name, user.email), 'name'],
          [t('settings.roles'), rolesOf, 'roles'],
          [t('settings.hidden'), ({ hides }) => <HiddenNamespaces hidings={hides} />],
          [t('label.status'), state],
        ]}
        actions={actions}
      />
    </>
  );
}
