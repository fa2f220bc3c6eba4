import type { ReactElement } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import { Badge, Fact, Section } from '@/components/ui/page';
import { pluck } from '@/lib/base/collections';
import type { TargetStatus } from '@/lib/connectors/relay/status';
import type { Translator } from '@/lib/language/translate';

const TONES = { waiting: 'info', accepted: 'good', refused: 'bad', 'left-out': 'plain' } as const;

export function RelayStatus({
  targets,
  replayable,
  t,
}: {
  targets: TargetStatus[];
  replayable: boolean;
  t: Translator;
}): ReactElement | null {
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
              replayable && (
                <ActionButton
                  label={t('deliveries.retry')}
                  title={name}
                  look="button-link"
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
