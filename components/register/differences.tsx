import type { ReactElement } from 'react';
import { translator } from '@/app/_session/visit';
import { ActionButton } from '@/components/ui/action-button';
import type { Call } from '@/components/ui/api';
import { Section } from '@/components/ui/page';
import { pluck } from '@/lib/base/collections';
import type { Activity, KeyedProposal } from '@/lib/register/activities/activity';
import type { FieldChange } from '@/lib/register/activities/compare';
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
            <li key={one.key} className="flex items-start gap-4 py-2">
              <div className="grow">
                <div className="note">{t(`section.${one.section}`)}</div>
                <div>{lineText(wording.entry(one.section, one.entry))}</div>
                <OriginNote origin={one.origin} />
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

export async function Changes({ changes }: { changes: FieldChange[] }): Promise<ReactElement> {
  const t = await translator();
  return (
    <dl className="space-y-2">
      {changes.map(({ field, label, removed, added }) => (
        <div key={field} className="flex gap-4">
          <dt className="w-1/3 max-w-52 shrink-0 text-quiet">{label}</dt>
          <dd className="min-w-0 whitespace-pre-line">
            {removed.map((text) => (
              <del key={text} title={t('compare.removed')} className="block text-bad">
                − {text}
              </del>
            ))}
            {added.map((text) => (
              <ins key={text} title={t('compare.added')} className="block text-good no-underline">
                + {text}
              </ins>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
