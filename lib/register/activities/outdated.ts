import { pluck, sortedSet, uniqueBy } from '@/lib/base/collections';
import { type Translator, translators } from '@/lib/language/translate';
import { type Context, entityOf } from '../catalogues/context';
import { compareEditions, type FieldChange } from '../record/changes';
import type { FormContent } from '../record/form';
import { termsUsedBy } from '../record/terms';

/** An approved version with today's contact details and catalogue entries. */
export function refreshed(approved: FormContent, context: Context): FormContent {
  const unmerged = approved.terms.filter(({ kind, id }) => (context.catalogue.find(kind, id)?.id ?? id) === id);
  const terms = [...unmerged, ...termsUsedBy(approved.record, context.catalogue)];
  return {
    ...approved,
    entity: entityOf(approved.record, context),
    terms: uniqueBy(terms, ({ kind, id }) => `${kind}/${id}`),
  };
}

function revisionsOf({ entity, terms }: FormContent): string {
  return [entity?.revision, ...terms.map(({ id, revision }) => `${id} ${revision}`)].join();
}

/** How an approved version would read otherwise with the contact details and catalogue entries of `context`. */
export function outdatedIn(approved: FormContent, context: Context, t: Translator): FieldChange[] {
  const present = refreshed(approved, context);
  return revisionsOf(present) === revisionsOf(approved) ? [] : compareEditions(approved, present, t);
}

/** The rows that are out of date in either language. */
export function outdatedFields(approved: FormContent, context: Context): string[] {
  if (revisionsOf(refreshed(approved, context)) === revisionsOf(approved)) return [];
  const changes = Object.values(translators).flatMap((t) => outdatedIn(approved, context, t));
  return sortedSet(pluck(changes, 'field'));
}
