import { indexBy, sameJson, sortedSet, uniqueBy } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { readLegalBasis } from '@/lib/openlineage/legal-basis';
import { checkScreening } from '../assessments/screening';
import type { Catalogue } from '../catalogues/catalogue';
import type { Proposal } from '../evidence/claims';
import { isCovered, proposalKey } from '../evidence/differences';
import { isEeaState } from '../record/countries';
import type { ActivityDocument, VersionDocument } from '../record/documents';
import type { Fields } from '../record/fields';
import type { Origin } from '../record/origin';
import {
  type ActivityRecord,
  DETAILS,
  type Entry,
  entriesOf,
  fieldsOf,
  NEVER_NONE,
  SECTION_NAMES,
  type Section,
  SINGLE_FIELDS,
} from '../record/record';
import { noneIn, statedIn, withStated, withValue } from '../record/stated';
import { resolveTerms } from '../record/terms';
import { valuesOf } from '../record/vocabularies';

/** A person must keep to the law's lists. A stray value that an emitter sent may stay until somebody corrects it. */
export function checkChoices(section: string, fields: Fields, entry: Entry, before: Entry[]): void {
  for (const [name, { input }] of Object.entries(fields)) {
    const value = entry[name];
    if (input.type !== 'choice' || typeof value !== 'string' || before.some((held) => held[name] === value)) continue;
    const allowed = valuesOf(input.vocabulary);
    if (!allowed.includes(value))
      throw new HttpError(400, 'refusal.choice', { field: `${section}.${name}`, value, allowed: allowed.join(', ') });
  }
}

export function checkVocabularies(change: Partial<ActivityRecord>, before: ActivityRecord): void {
  checkChoices('record', DETAILS, change as Entry, []);
  const inside = change.transfers?.find(
    ({ country }) => isEeaState(country) && !before.transfers?.some((one) => one.country === country),
  );
  if (inside) throw new HttpError(400, 'refusal.no-third-country', { country: inside.country });
  if (change.screeningResult !== undefined || change.screeningReason !== undefined)
    checkScreening({ ...before, ...change });
  for (const section of SECTION_NAMES) {
    for (const entry of (change[section] ?? []) as Entry[])
      checkChoices(section, fieldsOf(section), withBasisRead(entry), entriesOf(before, section));
  }
}

function withBasisRead(entry: Entry): Entry {
  return typeof entry.legalBasis === 'string' ? { ...entry, legalBasis: readLegalBasis(entry.legalBasis) } : entry;
}

function tidy(section: Section, entries: Entry[] | null, catalogue: Catalogue): Entry[] | null {
  if (entries === null || (entries.length === 0 && NEVER_NONE.includes(section))) return null;
  const resolved = entries.map((entry) => withBasisRead(resolveTerms(section, entry, catalogue)));
  return uniqueBy(resolved, (entry) => JSON.stringify(entry));
}

/** An entry keeps its origin only while nothing in it changes: no event bears out what a person typed into it. */
function withEntries(
  document: ActivityDocument,
  section: Section,
  entries: Entry[] | null,
  catalogue: Catalogue,
  declared: Origin,
): ActivityDocument {
  const keyOf = (entry: Entry): string => JSON.stringify(resolveTerms(section, entry, catalogue));
  const before = indexBy(statedIn(document, section), ({ entry }) => keyOf(entry));
  const stated = (entries ?? []).map((entry) => ({ entry, origin: before.get(keyOf(entry))?.origin ?? declared }));
  return withStated(document, section, stated, entries && (noneIn(document, section) ?? declared));
}

/** The next draft: a change to an approved version starts a new one, and a change to a submitted one withdraws it. */
export function nextDraft(document: ActivityDocument): ActivityDocument {
  const version = document.version + (document.status === 'approved' ? 1 : 0);
  return { ...document, status: 'draft', version, submittedBy: null };
}

/** The working copy with its draft dropped. */
export function backToApproved(document: ActivityDocument, approved: VersionDocument): ActivityDocument {
  const { record, origins, version, submittedBy } = approved;
  const setAside = document.setAside.filter((key) => approved.setAside.includes(key));
  const restored = { ...document, status: 'approved' as const, record, origins, version, submittedBy, setAside };
  const { confirmed } = document;
  return confirmed ? withValue(restored, 'reviewOn', confirmed.reviewOn, confirmed.origin) : restored;
}

/** The working copy with a person's change, and their name on each value that they changed. */
export function revise(
  document: ActivityDocument,
  change: Partial<ActivityRecord>,
  declared: Origin,
  proposals: Proposal[],
  catalogue: Catalogue,
): ActivityDocument {
  let revised = document;
  for (const section of SECTION_NAMES) {
    const entries = change[section];
    if (entries !== undefined)
      revised = withEntries(revised, section, tidy(section, entries, catalogue), catalogue, declared);
  }
  for (const field of SINGLE_FIELDS) {
    const value = change[field];
    if (value !== undefined && value !== document.record[field]) revised = withValue(revised, field, value, declared);
  }
  const { record: after, origins } = revised;
  if (sameJson(after, document.record)) return document;
  const takenOut = proposals.filter(
    (one) => isCovered(document.record, one, catalogue) && !isCovered(after, one, catalogue),
  );
  const takenIn = new Set(proposals.filter((one) => isCovered(after, one, catalogue)).map(proposalKey));
  const setAside = sortedSet([...document.setAside, ...takenOut.map(proposalKey)]).filter((key) => !takenIn.has(key));
  return { ...nextDraft(document), record: after, origins, setAside };
}
