import { sameJson, sortedSet, uniqueBy } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { readLegalBasis } from '@/lib/openlineage/legal-basis';
import type { Catalogue } from '../catalogues/catalogue';
import type { Proposal } from '../evidence/claims';
import { isCovered, proposalKey } from '../evidence/differences';
import type { ActivityDocument } from '../record/documents';
import type { Fields } from '../record/fields';
import type { Origin, Origins } from '../record/origin';
import {
  type ActivityRecord,
  type Entry,
  entriesOf,
  entryKey,
  fieldsOf,
  NEVER_NONE,
  SECTION_NAMES,
  type Section,
} from '../record/record';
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

/** An entry keeps its origin while all that it said stays; adding a remark to an evidenced value does not make it hearsay. */
function originsOf(
  section: Section,
  after: Entry[] | null,
  { record, origins }: ActivityDocument,
  catalogue: Catalogue,
  declared: Origin,
): Origins {
  if (after?.length === 0) return { [section]: (record[section]?.length === 0 && origins[section]) || declared };
  const before = entriesOf(record, section).map((entry) => ({
    entry: resolveTerms(section, entry, catalogue),
    origin: origins[entryKey(section, entry)],
  }));
  return Object.fromEntries(
    (after ?? []).map((entry) => {
      const key = entryKey(section, entry);
      const held = before.find((one) => entryKey(section, one.entry) === key);
      const kept =
        held?.origin?.kind === 'declared'
          ? sameJson(held.entry, entry)
          : sameJson(held?.entry.subjects, entry.subjects);
      return [key, (kept && held?.origin) || declared];
    }),
  );
}

/** The next draft: a change to an approved version starts a new one, and a change to a submitted one withdraws it. */
export function nextDraft(document: ActivityDocument): ActivityDocument {
  const version = document.version + (document.status === 'approved' ? 1 : 0);
  return { ...document, status: 'draft', version, submittedBy: null };
}

/** The working copy with a person's change, and their name on each value that they changed. */
export function revise(
  document: ActivityDocument,
  change: Partial<ActivityRecord>,
  declared: Origin,
  proposals: Proposal[],
  catalogue: Catalogue,
): ActivityDocument {
  const record: Record<string, unknown> = { ...document.record };
  let origins = { ...document.origins };
  for (const [field, value] of Object.entries(change)) {
    const section = SECTION_NAMES.find((name) => name === field);
    if (value === undefined) continue;
    if (section) {
      const entries = tidy(section, value as Entry[] | null, catalogue);
      const others = Object.entries(origins).filter(([key]) => key.split('/')[0] !== section);
      origins = { ...Object.fromEntries(others), ...originsOf(section, entries, document, catalogue, declared) };
      record[section] = entries;
    } else if (record[field] !== value) {
      record[field] = value;
      if (value === null) delete origins[field];
      else origins[field] = declared;
    }
  }
  const after = record as ActivityRecord;
  if (sameJson(after, document.record)) return document;
  const takenOut = proposals.filter(
    (one) => isCovered(document.record, one, catalogue) && !isCovered(after, one, catalogue),
  );
  const takenIn = new Set(proposals.filter((one) => isCovered(after, one, catalogue)).map(proposalKey));
  const setAside = sortedSet([...document.setAside, ...takenOut.map(proposalKey)]).filter((key) => !takenIn.has(key));
  return { ...nextDraft(document), record: after, origins, setAside };
}
