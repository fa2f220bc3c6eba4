import { selectOwners, selectTerms, type TermRow } from '@/db/queries/terms';
import type { Reader } from '@/db/store';
import { pluck, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Translator } from '@/lib/language/translate';
import type { Name } from '@/lib/openlineage/naming';
import type { ActivityView } from '../activities/activity-view';
import type { Catalogue } from '../catalogues/catalogue';
import { loadCatalogue } from '../catalogues/context';
import { wordingFor } from '../record/wording';
import { type OwnHolding, termsOf } from './holdings';
import { namedIn, versionsOf } from './involved';

// The projector indexes activities and datasets by what an answer may ask after, so that it reads only those.

type Kind = TermRow['kind'];

const rowsOf = (ownerId: string, kind: Kind, terms: string[]): TermRow[] =>
  sortedSet(terms).map((term) => ({ ownerId, kind, key: digest(term), term }));

export function termsOfActivity(view: ActivityView, catalogue: Catalogue): TermRow[] {
  const records = pluck(versionsOf(view), 'record');
  return (['subject', 'system'] as const).flatMap((kind) =>
    rowsOf(
      view.activity.id,
      `names-${kind}`,
      records.flatMap((record) => namedIn(record, kind, catalogue)),
    ),
  );
}

export function termsOfDataset(holding: OwnHolding, names: Name[]): TermRow[] {
  const { id, system, namespace, impersonal } = holding;
  const namespaces = pluck(names, 'namespace');
  return [
    ...(system === namespace ? rowsOf(id, 'untied-in', namespaces) : rowsOf(id, 'tied-in', [system, ...namespaces])),
    ...rowsOf(id, 'holds-subject', impersonal ? [] : termsOf(holding, 'subject')),
  ];
}

export const isUnplaced = (holding: OwnHolding): boolean =>
  !holding.impersonal && termsOf(holding, 'subject').length === 0;

/** The activities or datasets that have any of these terms. */
export function ownersOf(db: Reader, kind: Kind, terms: Iterable<string>): Promise<string[]> {
  return selectOwners(
    db,
    kind,
    Array.from(terms, (term) => digest(term)),
  );
}

/** What can be asked about: what a record names, and each system that has a dataset or each group in the catalogue. */
export async function topics(
  db: Reader,
  kind: 'subject' | 'system',
  t: Translator,
): Promise<{ value: string; label: string }[]> {
  const catalogue = await loadCatalogue(db);
  const { term } = wordingFor(t, catalogue);
  const named = new Set(await selectTerms(db, `names-${kind}`));
  const listed = catalogue.entries.filter((one) => one.kind === kind && (kind === 'subject' || one.stated));
  const namespaces = kind === 'system' ? await selectTerms(db, 'untied-in') : [];
  const options = sortedSet([...named, ...pluck(listed, 'id'), ...namespaces]).map((value) => ({
    value,
    label: term(kind, value),
  }));
  return sortBy(
    options,
    ({ value }) => Number(kind === 'subject' && !named.has(value)),
    ({ label }) => label.toLowerCase(),
  );
}
