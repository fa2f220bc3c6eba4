import { groupBy, pluck } from '@/lib/base/collections';
import { fullName } from '@/lib/openlineage/naming';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

/** One finding per pair of activities, because one note under Art. 6(4) answers for all their datasets. */
export const purposeCrossing: Rule<'purpose-crossing'> = {
  id: 'purpose-crossing',
  kind: 'drift',
  severity: 'medium',
  onActivity({ activityView, writersOf, isCompatibleWith, inWords }) {
    const own = new Set(pluck(activityView.activity.purposes, 'purpose'));
    const crossings = activityView.evidence.uses
      .filter(({ side, personal }) => side === 'input' && personal)
      .flatMap(({ dataset }) =>
        writersOf(dataset.id).map((writer) => ({ writer, name: dataset.names.slice(0, 1).map(fullName).join() })),
      )
      .filter(({ writer }) => !isCompatibleWith(writer.id) && !writer.purposes.some(({ purpose }) => own.has(purpose)));
    return Array.from(
      groupBy(crossings, ({ writer }) => writer.id),
      ([sourceActivityId, same]) => ({
        ...aboutActivity(
          activityView,
          inWords(() => pluck(same, 'name')),
        ),
        subject: { activityId: activityView.activity.id, sourceActivityId },
        source: same[0]?.writer.name,
      }),
    );
  },
  texts: {
    name: ['Data used for another purpose', 'Zweckänderung'],
    headline: [
      '{activity} reads personal data written for {source}',
      '{activity} liest personenbezogene Daten, die für {source} geschrieben wurden',
    ],
    why: [
      'Data may serve a further purpose only if that is compatible with the first, or rests on consent or a law.',
      'Daten dürfen einem weiteren Zweck nur dienen, wenn er mit dem ersten vereinbar ist oder auf Einwilligung oder Gesetz beruht.',
    ],
    touches: ['Art. 5(1)(b) and Art. 6(4)', 'Art. 5 Abs. 1 lit. b und Art. 6 Abs. 4'],
    closes: [
      'The DPO notes why the purposes are compatible.',
      'Die datenschutzbeauftragte Person vermerkt, warum die Zwecke vereinbar sind.',
    ],
  },
};
