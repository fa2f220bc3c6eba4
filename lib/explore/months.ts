import { selectActions } from '@/db/queries/documents';
import { countFindingsByDay } from '@/db/queries/finding-states';
import type { Reader } from '@/db/store';
import { sumOf } from '@/lib/base/collections';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { KINDS } from '@/lib/findings/rule';
import type { Translator } from '@/lib/language/translate';
import { activityDocuments } from '@/lib/register/record/documents';

export const APPROVAL = 'activity.approve';
export const REVIEWS = ['activity.confirm', 'activity.answer'];

/** One count for each month. */
export interface Series {
  label: string;
  counts: number[];
}

export interface Months {
  months: string[];
  series: Series[];
}

const monthOf = (time: number): string => isoDate(time).slice(0, 7);

/** Approvals, reviews and new findings in the twelve months that end with that of `last`. */
export async function twelveMonths(db: Reader, last: number, t: Translator): Promise<Months> {
  const end = new Date(last);
  const starts = Array.from({ length: 12 }, (_, index) =>
    Date.UTC(end.getUTCFullYear(), end.getUTCMonth() - 11 + index),
  );
  const months = starts.map(monthOf);
  const actions = await selectActions(db, activityDocuments.kind, [APPROVAL, ...REVIEWS], starts[0] ?? 0, last);
  const days = await countFindingsByDay(db, starts[0] ?? 0);
  const done = (...wanted: string[]): number[] => {
    const own = actions.flatMap(({ action, at }) => (wanted.includes(action) ? monthOf(at) : []));
    return months.map((month) => own.filter((one) => one === month).length);
  };
  const findings = KINDS.map((kind) => ({
    label: t('year.newFindings', { kind: t(`kind.${kind}`) }),
    counts: months.map((month) =>
      sumOf(
        days.filter((one) => one.kind === kind && monthOf(one.day * DAY_MS) === month),
        'findings',
      ),
    ),
  }));
  return {
    months,
    series: [
      { label: t('year.approvals'), counts: done(APPROVAL) },
      { label: t('year.reviews'), counts: done(...REVIEWS) },
      ...findings,
    ],
  };
}
