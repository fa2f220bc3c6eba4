import type { Reader } from '@/db/store';
import { groupBy, pluck, sortByFields, sortedSet } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { fullName } from '@/lib/openlineage/naming';
import { withoutPeriod } from '../activities/completeness';
import { loadRegister } from '../activities/load-register';
import { periodInWords } from '../record/period';
import { wordingFor } from '../record/wording';
import { type DeletionClass, listDeletionClasses } from './classes';

export interface Concept {
  organisation: string;
  classes: DeletionClass[];
  /** Each category that a controller's activity holds, in words. */
  categories: { name: string; classes: string[]; withoutPeriod: string[] }[];
}

export async function loadConcept(db: Reader, t: Translator): Promise<Concept> {
  const { activityViews, context } = await loadRegister(db);
  const { resolve } = context.catalogue;
  const classes = await listDeletionClasses(db);
  const held = pluck(activityViews, 'activity')
    .filter(({ role }) => role === 'controller')
    .flatMap((activity) => (activity.data ?? []).map(({ category }) => ({ activity, category })));
  const categories = Array.from(
    groupBy(held, ({ category }) => resolve('data', category)),
    ([id, own]) => ({
      name: wordingFor(t, context.catalogue).term('data', id),
      classes: pluck(
        classes.filter((one) => one.categories.some((term) => resolve('data', term) === id)),
        'name',
      ),
      withoutPeriod: sortedSet(
        own.flatMap(({ activity, category }) => (withoutPeriod(activity).includes(category) ? activity.name : [])),
      ),
    }),
  );
  return { organisation: context.entities[0]?.name ?? '', classes, categories: sortByFields(categories, 'name') };
}

export function methodInWords({ job, jobId, every }: DeletionClass, t: Translator): string {
  const how = jobId ? t('deletion.byJob', { job: job ? fullName(job) : t('label.unknown') }) : t('deletion.byPerson');
  return `${how}; ${t('deletion.everyPeriod', { period: periodInWords(every, t) })}`;
}

export function proofInWords({ lastProof, failedAt }: DeletionClass, t: Translator): string[] {
  const { at, runId, eventId, by, remark } = lastProof ?? {};
  const proof = !at
    ? t('deletion.noProof')
    : runId
      ? t('proof.run', { time: t.time(at), runId, eventId: eventId ?? '' })
      : `${by}, ${t.time(at)}: ${remark}`;
  return failedAt ? [t('deletion.failed', { time: t.time(failedAt) }), proof] : [proof];
}
