import type { ReactElement } from 'react';
import { visitor } from '@/app/_session/visit';
import { ActionButton } from '@/components/ui/action-button';
import { Badge, Fact, Section } from '@/components/ui/page';
import { pluck } from '@/lib/base/collections';
import type { TargetStatus } from '@/lib/connectors/relay/status';

const TONES = { waiting: 'info', accepted: 'good', refused: 'bad', 'left-out': 'plain' } as const;

export async function RelayStatus({ targets }: { targets: TargetStatus[] }): Promise<ReactElement | null> {
  const { t, can } = await visitor();
  if (targets.length === 0) return null;
  return (
    <Section title={t('relay.title')}>
      <dl>
        {targets.map(({ connectorId, name, type, events }) => (
          <Fact
            key={connectorId}
            label={name}
            note={t(type === 'relay' ? 'relay.keepsAll' : 'relay.keepsLittle')}
            action={
              can('connectors:manage') && (
                <ActionButton
                  label={t('deliveries.retry')}
                  title={name}
                  route="POST /connectors/{id}/replay"
                  id={connectorId}
                  body={{ indexes: pluck(events, 'index') }}
                />
              )
            }
          >
            {events.map(({ index, eventType, status, detail }) => (
              <div key={index}>
                {eventType} <Badge tone={TONES[status]}>{t(`relay.${status}`)}</Badge>{' '}
                <span className="note">{detail}</span>
              </div>
            ))}
          </Fact>
        ))}
      </dl>
    </Section>
  );
}
