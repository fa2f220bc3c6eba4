import type { ReactElement } from 'react';
import type { Session } from '../../lib/auth/sessions';
import type { Translator } from '../../lib/language/translate';
import { ActionButton } from '../ui/action-button';
import { Badge, Table } from '../ui/page';

/** In this order, because each browser also claims to be those after it. */
const BROWSERS = [
  ['Edg/', 'Edge'],
  ['Firefox/', 'Firefox'],
  ['Chrome/', 'Chrome'],
  ['Safari/', 'Safari'],
];
const SYSTEMS = [
  ['Android', 'Android'],
  ['iPhone', 'iOS'],
  ['iPad', 'iPadOS'],
  ['Windows', 'Windows'],
  ['Mac OS', 'macOS'],
  ['Linux', 'Linux'],
];

const nameOf = ({ browser }: Session): string =>
  [BROWSERS, SYSTEMS].flatMap((known) => known.find(([mark = '']) => browser.includes(mark))?.[1] ?? []).join(', ');

export function SessionList({ sessions, t }: { sessions: Session[]; t: Translator }): ReactElement {
  return (
    <Table
      rows={sessions}
      empty={null}
      columns={[
        [t('account.browser'), (one) => nameOf(one) || t('label.unknown')],
        [t('account.signedIn'), (one) => t.time(one.startedAt)],
        [t('account.lastUsed'), (one) => t.time(one.usedAt)],
        [
          '',
          (one) =>
            one.current ? (
              <Badge tone="good">{t('account.thisSession')}</Badge>
            ) : (
              <ActionButton
                label={t('shell.signOut')}
                title={t.time(one.startedAt)}
                look="button-link"
                route="DELETE /account/sessions/{id}"
                id={one.id}
              />
            ),
        ],
      ]}
    />
  );
}
