import { groupBy } from '@/lib/base/collections';
import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

/** One finding per pair of activities, because one note under Art. 6(4) answers for all their datasets. */
export const purposeCrossing: Rule<'purpose-crossing'> = {
  id: 'purpose-crossing',
  kind: 'drift',
  severity: 'medium',
  onActivity({ activityView, writersOf, isCompatibleWith, inWords }) {
    const own = new Set(activityView.activity.purposes.map(({ purpose }) => purpose));
    const crossings = activityView.evidence.uses
      .filter(({ side, personal }) => side === 'input' && personal)
      .flatMap(({ dataset }) => writersOf(dataset.id).map((writer) => ({ writer, name: dataset.names[0]?.name ?? '' })))
      .filter(({ writer }) => !isCompatibleWith(writer.id) && !writer.purposes.some(({ purpose }) => own.has(purpose)));
    return Array.from(
      groupBy(crossings, ({ writer }) => writer.id),
      ([sourceActivityId, same]) => ({
        ...aboutActivity(
          activityView,
          inWords(() => same.map(({ name }) => name)),
        ),
        subject: { activityId: activityView.activity.id, sourceActivityId },
        source: same[0]?.writer.name,
      }),
    );
  },
};
