import type { ReactElement } from 'react';
import { visit } from '@/app/_session/visit';
import { AreaHeader } from '@/components/shell/area-header';
import { ActionButton } from '@/components/ui/action-button';
import type { FieldOf } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { KeepFresh } from '@/components/ui/keep-fresh';
import { languageField, peopleOptions, textOptions } from '@/components/ui/options';
import { Badge } from '@/components/ui/page';
import { RemoveDialog } from '@/components/ui/row-actions';
import { TableSection, withNote } from '@/components/ui/table';
import { listUsers } from '@/lib/auth/users';
import { SEVERITIES } from '@/lib/findings/severity';
import { CADENCES, CHANNEL_TYPES, type Channel, listChannels } from '@/lib/notifications/channels';
import { listDeliveries } from '@/lib/notifications/deliveries';
import { mailServer } from '@/lib/notifications/mail-server';
import { MailServerSection } from './mail-server';

const TONES = { queued: 'info', delivered: 'good', failed: 'bad' } as const;

export default async function NotificationsPage(): Promise<ReactElement> {
  const { read, t } = await visit('connectors:manage');
  const channels = await read(listChannels);
  const users = await read(listUsers);
  const deliveries = (await read(listDeliveries)).slice(0, 50);
  const severities = textOptions('severity', SEVERITIES, t);
  const fieldsFor = (type: Channel['type']): FieldOf<'POST /channels'>[] => [
    { name: 'name', label: t('field.name'), required: true },
    type === 'email'
      ? { name: 'to', label: t('channels.to'), kind: 'lines', hint: t('channels.toHint') }
      : { name: 'url', label: 'URL', required: true, hint: type === 'webhook' ? t('channels.urlHint') : undefined },
    { name: 'cadence', label: t('channels.cadence'), required: true, options: textOptions('cadence', CADENCES, t) },
    { name: 'minSeverity', label: t('channels.minSeverity'), required: true, options: severities },
    { name: 'ownerId', label: t('channels.owner'), options: peopleOptions(users) },
    languageField(t),
  ];
  const addressOf = ({ host, to }: (typeof channels)[number]): string =>
    host ?? (to.join(', ') || t('channels.owners'));
  const channelOf = (one: (typeof deliveries)[number]): ReactElement =>
    withNote(channels.find(({ id }) => id === one.channelId)?.name, [one.title, ...one.to].join(' · '));
  const outcomeOf = (one: (typeof deliveries)[number]): ReactElement =>
    withNote(
      <Badge tone={TONES[one.status]}>{t(`delivery.${one.status}`)}</Badge>,
      one.error && `${t('deliveries.attempts', { count: one.attempts })}: ${one.error}`,
    );
  return (
    <>
      <AreaHeader path="/settings/notifications" />
      {deliveries.some(({ status, error }) => status === 'queued' && !error) && <KeepFresh />}
      <TableSection
        title={t('channels.list')}
        action={CHANNEL_TYPES.map((type) => (
          <FormDialog
            key={type}
            label={t(`channels.add.${type}`)}
            route="POST /channels"
            fixed={{ type }}
            fields={fieldsFor(type)}
            values={{ language: t.language, minSeverity: 'medium' }}
            reveal={type === 'webhook' ? 'key' : undefined}
          />
        ))}
        rows={channels}
        empty={t('channels.none')}
        columns={[
          [t('field.name'), (one) => withNote(one.name, addressOf(one)), 'name'],
          [t('channels.cadence'), (one) => t(`cadence.${one.cadence}`)],
          [t('channels.minSeverity'), (one) => t(`severity.${one.minSeverity}`)],
          [t('channels.owner'), (one) => users.find(({ id }) => id === one.ownerId)?.name ?? t('ui.all')],
        ]}
        actions={({ id, name, host, to }) => (
          <>
            {(host || to.length > 0) && (
              <ActionButton label={t('channels.test')} title={name} route="POST /channels/{id}/test" id={id} />
            )}
            <RemoveDialog title={name} route="DELETE /channels/{id}" id={id} />
          </>
        )}
      />
      <MailServerSection server={await read(mailServer)} t={t} />
      <TableSection
        title={t('deliveries.title')}
        rows={deliveries}
        empty={t('deliveries.none')}
        columns={[
          [t('pdf.made'), (one) => t.time(one.createdAt), 'createdAt'],
          [t('channels.channel'), channelOf],
          [t('label.status'), outcomeOf, 'status'],
        ]}
        actions={(one) =>
          one.error && (
            <ActionButton
              label={t('deliveries.retry')}
              look="button-link"
              route="POST /deliveries/{id}/retry"
              id={one.id}
            />
          )
        }
      />
    </>
  );
}
