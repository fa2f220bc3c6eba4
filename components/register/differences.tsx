import type { ReactElement } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import type { Call } from '@/components/ui/api';
import { Section } from '@/components/ui/page';
import { pluck } from '@/lib/base/collections';
import type { Activity, KeyedProposal } from '@/lib/register/activities/activity';
import { lineText } from '@/lib/register/record/form';
import type { Wording } from '@/lib/register/record/wording';
import { OriginNote } from './origin-note';

interface Props {
  activity: Activity;
  list: 'differences' | 'setAside';
  editable: boolean;
  wording: Wording;
}

/** What the evidence shows and the record does not say. */
export function Differences({ activity, list, editable, wording }: Props): ReactElement | null {
  const { t } = wording;
  const proposals = activity[list];
  if (proposals.length === 0) return null;
  const weigh = (decision: 'take' | 'set-aside', chosen: KeyedProposal[]): Call<'POST /activities/{id}/evidence'> => ({
    route: 'POST /activities/{id}/evidence',
    id: activity.id,
    body: { decision, keys: pluck(chosen, 'key'), revision: activity.revision },
  });
  const fresh = list === 'differences';
  return (
    <div className={fresh ? 'card border-warn/50' : ''}>
      <Section
        title={t(`activity.${list}`)}
        action={
          editable &&
          fresh && <ActionButton label={t('activity.takeAll')} look="button-primary" {...weigh('take', proposals)} />
        }
      >
        <ul className="divide-y divide-rule">
          {proposals.map((one) => (
            <li key={one.key} className="flex items-start gap-x-4 py-2 max-sm:flex-wrap">
              <div className="grow max-sm:w-full">
                <div className="note">{t(`section.${one.section}`)}</div>
                <div>{lineText(wording.entry(one.section, one.entry))}</div>
                <OriginNote origin={one.origin} field={one.section} />
              </div>
              {editable && <ActionButton label={t('activity.take')} look="button-link" {...weigh('take', [one])} />}
              {editable && fresh && (
                <ActionButton label={t('activity.leaveOut')} look="button-link" {...weigh('set-aside', [one])} />
              )}
            </li>
          ))}
        </ul>
      </Section>
    </div>
  );
}
