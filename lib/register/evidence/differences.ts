import { groupBy, sameJson, sortedSet } from '@/lib/base/collections';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import type { Catalogue } from '../catalogues/catalogue';
import type { Statement } from '../record/documents';
import { type Entry, entriesOf, entryKey, type Section, type Sections, sectionsFor } from '../record/record';
import { isTyped, statedIn, withStated } from '../record/stated';
import { resolveTerms } from '../record/terms';
import type { Proposal } from './claims';

const sameOrOpen = (a: unknown, b: unknown): boolean => a === b || a === null || b === null;
const subjectsOf = (entry: Entry): string[] => (entry.subjects as string[] | undefined) ?? [];

/** Whether an entry of the record already says what `proposed` says. */
export function covers(section: Section, stated: Entry, proposed: Entry, catalogue: Catalogue): boolean {
  const held = resolveTerms(section, stated, catalogue.loose);
  switch (section) {
    case 'purposes':
      return (
        held.purpose === proposed.purpose && (proposed.legalBasis === null || held.legalBasis === proposed.legalBasis)
      );
    case 'data':
      return (
        held.category === proposed.category &&
        (subjectsOf(held).length === 0 || subjectsOf(proposed).every((one) => subjectsOf(held).includes(one)))
      );
    case 'transfers':
      return held.country === proposed.country && sameOrOpen(held.recipient, proposed.recipient);
    case 'retention':
      return (
        (catalogue.find('retention', String(held.period))?.period ?? held.period) === proposed.period &&
        sameOrOpen(held.category, proposed.category)
      );
    case 'systems':
      return held.system === proposed.system || foldNamespace(String(held.system)) === proposed.system;
    default:
      return entryKey(section, held) === entryKey(section, proposed);
  }
}

export function isCovered(record: Sections, { section, entry }: Proposal, catalogue: Catalogue): boolean {
  return entriesOf(record, section).some((held) => covers(section, held, entry, catalogue));
}

/** Includes the people, so that setting aside "health data of staff" does not hide "health data of customers" later. */
export function proposalKey({ section, entry }: Proposal): string {
  return [entryKey(section, entry), ...subjectsOf(entry)].join('/');
}

/** What the evidence shows and the statement neither says nor has set aside. */
export function differences({ record, setAside }: Statement, proposals: Proposal[], catalogue: Catalogue): Proposal[] {
  const sections = sectionsFor(record);
  return proposals.filter(
    (one) =>
      sections.includes(one.section) && !setAside.includes(proposalKey(one)) && !isCovered(record, one, catalogue),
  );
}

/** The entry that a proposal completes, rather than stands beside. */
function completed(section: Section, held: Entry, proposed: Entry): Entry | null {
  if (section === 'data' && held.category === proposed.category)
    return { ...held, subjects: sortedSet([...subjectsOf(held), ...subjectsOf(proposed)]) };
  if (section === 'purposes' && held.purpose === proposed.purpose && held.legalBasis === null)
    return { ...held, legalBasis: proposed.legalBasis ?? null };
  return null;
}

/** The statement with these proposals taken in. */
export function withProposals<S extends Statement>(statement: S, proposals: Proposal[]): S {
  let result = statement;
  for (const [section, own] of groupBy(proposals, (one) => one.section)) {
    const stated = statedIn(result, section);
    for (const { entry, origin } of own) {
      const index = stated.findIndex((held) => completed(section, held.entry, entry));
      const held = stated[index];
      const taken = (held && completed(section, held.entry, entry)) ?? entry;
      const amended = held && isTyped(held) && origin.kind !== 'declared' && !sameJson(taken, entry);
      stated[held ? index : stated.length] = { entry: taken, origin: amended ? { ...origin, amended } : origin };
    }
    result = withStated(result, section, stated);
  }
  return result;
}
