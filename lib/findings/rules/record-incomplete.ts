import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

export const recordIncomplete: Rule<'record-incomplete'> = {
  id: 'record-incomplete',
  kind: 'gap',
  severity: 'low',
  onActivity({ activityView, inWords }) {
    const { missing } = activityView.activity;
    const details = inWords(({ t }) => missing.map((item) => t(`item.${item}`)));
    return missing.length > 0 ? [aboutActivity(activityView, details)] : [];
  },
};
