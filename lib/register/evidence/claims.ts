import { groupBy, pluck, sortByFields, sortedSet } from '@/lib/base/collections';
import { LANGUAGES } from '@/lib/language/languages';
import { likeness } from '@/lib/openlineage/near-miss';
import type { Topic } from '@/lib/openlineage/vocabulary/topics';
import type { Catalogue } from '../catalogues/catalogue';
import { inEea, readCountry } from '../record/countries';
import type { Origin } from '../record/origin';
import { readPeriod } from '../record/period';
import type { Entry, EntryOf, Section } from '../record/record';
import { labelOf, valuesOf } from '../record/vocabularies';
import type { Claim } from './dataset-evidence';

/** An entry that the evidence puts forward. */
export interface Proposal {
  section: Section;
  entry: Entry;
  origin: Origin;
}

export const propose = <S extends Section>(section: S, entry: EntryOf<S>, origin: Origin): Proposal => ({
  section,
  entry: entry as Entry,
  origin,
});

type Claimed = { claims: Claim[] };

const isNobody = ({ topic, value }: Claim): boolean => topic === 'subject_type' && value === 'none';
const isPersonal = (claim: Claim): boolean =>
  claim.topic === 'pii'
    ? claim.value === 'true'
    : /^(subject_type|(data|special)_category)$/.test(claim.topic) && !isNobody(claim);

/** A source that says `subject_type: none` of the whole, and names nobody, speaks for itself alone. */
function denials(claims: Claim[]): Set<string> {
  const naming = new Set(
    claims.filter((one) => one.topic === 'subject_type' && !isNobody(one)).map(({ source }) => source),
  );
  return new Set(
    claims.filter((one) => isNobody(one) && one.field === null && !naming.has(one.source)).map(({ source }) => source),
  );
}

/** Somebody says that it holds none, and nobody else says that it does. */
export function holdsNoPersonalData({ claims }: Claimed): boolean {
  if (!claims.some(isNobody)) return false;
  const denying = denials(claims);
  return denying.size > 0 && !claims.some((one) => isPersonal(one) && !denying.has(one.source));
}

/** The Art. 9 category that a tag's value names: by its key, its name in either language, or a category of data. */
export function specialCategoryOf(value: string, catalogue: Catalogue): string | undefined {
  const names = (key: string): string[] => [key, ...LANGUAGES.map((one) => labelOf('specialCategory', key, one))];
  return (
    valuesOf('specialCategory').find((known) => names(known).some((name) => likeness(name) === likeness(value))) ??
    catalogue.loose.find('data', value)?.special ??
    undefined
  );
}

/** The entries that what is said of one dataset, or of one job, puts forward. */
export function fromClaims(claimed: Claimed, catalogue: Catalogue): Proposal[] {
  if (claimed.claims.length === 0 || holdsNoPersonalData(claimed)) return [];
  const claims = sortByFields(claimed.claims, 'value').filter((one) => !isNobody(one));
  const byTopic = groupBy(claims, ({ topic }) => topic);
  const about = (topic: Topic): Claim[] => byTopic.get(topic) ?? [];
  const people = about('subject_type').map(({ value, origin }) => ({
    subject: catalogue.loose.resolve('subject', value),
    origin,
  }));
  const subjects = sortedSet(pluck(people, 'subject'));
  const data = about('data_category').map((one) => ({ ...one, category: catalogue.loose.resolve('data', one.value) }));
  const special = [
    ...about('special_category').map(({ value, origin }) => ({
      special: specialCategoryOf(value, catalogue) ?? value,
      origin,
    })),
    ...data.flatMap(({ category, origin }) => {
      const special = catalogue.loose.find('data', category)?.special;
      return special ? [{ special, origin }] : [];
    }),
  ];
  // A column's period is that of its own categories, if it has any.
  const keptFor = ({ field }: Claim): (string | null)[] => {
    const own = data.filter((one) => field !== null && one.field === field);
    return data.length === 0 ? [null] : sortedSet((own.length > 0 ? own : data).map(({ category }) => category));
  };
  return [
    ...people.map(({ subject, origin }) => propose('subjects', { subject }, origin)),
    ...data.map(({ category, origin }) => propose('data', { category, subjects }, origin)),
    ...special.map((one) =>
      propose('specialCategories', { special: one.special, condition: null, detail: null }, one.origin),
    ),
    ...about('residency')
      .map(({ value, origin }) => ({ country: readCountry(value), origin }))
      .filter(({ country }) => !inEea(country))
      .map(({ country, origin }) =>
        propose('transfers', { country, recipient: null, mechanism: null, detail: null }, origin),
      ),
    ...about('retention').flatMap((claim) =>
      keptFor(claim).map((category) =>
        propose('retention', { period: readPeriod(claim.value), category, trigger: null, reason: null }, claim.origin),
      ),
    ),
  ];
}

export function showsPersonalData(claimed: Claimed, catalogue: Catalogue): boolean {
  return fromClaims(claimed, catalogue).some(({ section }) =>
    ['subjects', 'data', 'specialCategories'].includes(section),
  );
}
