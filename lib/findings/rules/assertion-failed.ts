import { groupBy } from '@/lib/base/collections';
import { hasFailed } from '@/lib/lineage/run-facts';
import type { Rule } from '../rule';

/** One finding per job and dataset: five checks that fail together are one thing to look into. */
export const assertionFailed: Rule<'assertion-failed'> = {
  id: 'assertion-failed',
  kind: 'control',
  severity: 'medium',
  threshold: 1,
  onRun: ({ job, facts }) =>
    Array.from(groupBy(facts.failedChecks ?? [], (check) => JSON.stringify(check.dataset)).values(), (checks) => ({
      subject: { job, dataset: checks[0]?.dataset ?? undefined },
      at: Math.min(...checks.map((check) => check.at)),
      warning: checks.every((check) => check.warns),
    })),
  // Validators often send one OTHER event and no end.
  recoveredBy: ({ state, facts }) => !hasFailed(state) && !facts.failedChecks,
  texts: {
    name: ['Failed quality check', 'Fehlgeschlagene Qualitätsprüfung'],
    headline: [
      'A data quality check on {subject} {stake, select, warns {warned} other {failed}}',
      'Eine Qualitätsprüfung von {subject} {stake, select, warns {hat gewarnt} other {ist fehlgeschlagen}}',
    ],
    why: [
      'The data did not meet its own checks. Wrong data about people may have flowed on, even if the run completed.',
      'Die Daten haben ihre eigenen Prüfungen nicht bestanden. Falsche Daten über Personen können weitergeflossen sein, auch wenn der Lauf abgeschlossen wurde.',
    ],
    touches: ['Accuracy, Art. 5(1)(d)', 'Richtigkeit, Art. 5 Abs. 1 lit. d'],
    closes: [
      'Correct the data here and downstream, see the checks pass, then resolve it.',
      'Die Daten hier und nachgelagert berichtigen, bestandene Prüfungen abwarten und dann erledigen.',
    ],
  },
};
