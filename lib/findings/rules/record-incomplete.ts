import { aboutActivity } from '../conditions';
import type { Rule } from '../rule';

export const recordIncomplete: Rule<'record-incomplete'> = {
  id: 'record-incomplete',
  kind: 'gap',
  severity: 'low',
  survey: ({ dossiers, inWords }) =>
    dossiers
      .filter(({ activity }) => activity.missing.length > 0)
      .map((one) =>
        aboutActivity(
          one,
          inWords(({ t }) => one.activity.missing.map((item) => t(`item.${item}`))),
        ),
      ),
};
