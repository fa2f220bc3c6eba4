import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { ActionButton } from '@/components/ui/action-button';
import { Badge } from '@/components/ui/page';
import { Table } from '@/components/ui/table';
import type { Session } from '@/lib/auth/sessions';

/** In this order, because each browser also claims to be those after it. */
const BROWSERS = ['Edge', 'Firefox', 'Chrome', 'Safari'];
const SYSTEMS = ['Android', 'iOS', 'iPadOS', 'Windows', 'macOS', 'Linux'];
/** Those that go by another word in a user agent. */
const MARKS: Record<string, string> = { Edge: 'Edg/', iOS: 'iPhone', iPadOS: 'iPad', macOS: 'Mac OS' };

const nameOf = ({ browser }: Session): string =>
  [BROWSERS, SYSTEMS].flatMap((known) => known.find((name) => browser.includes(MARKS[name] ?? name)) ?? []).join(', ');

export async function SessionList({ sessions }: { sessions: Session[] }): Promise<ReactElement> {
  const t = await translator();
  return (
    <Table
      rows={sessions}
      columns={[
        [t('account.browser'), (one) => nameOf(one) || t('label.unknown')],
        [t('account.signedIn'), (one) => t.time(one.startedAt), 'startedAt'],
        [t('account.lastUsed'), (one) => t.time(one.usedAt), 'usedAt'],
      ]}
      actions={(one) =>
        one.current ? (
          <Badge tone="good">{t('account.thisSession')}</Badge>
        ) : (
          <ActionButton
            label={t('shell.signOut')}
            title={t.time(one.startedAt)}
            route="DELETE /account/sessions/{id}"
            id={one.id}
          />
        )
      }
    />
  );
}
