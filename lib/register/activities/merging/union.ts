import { isPresent, pluck, sameJson, sortedSet } from '@/lib/base/collections';
import { MAIN_ENTITY } from '../../catalogues/entity';
import type { Statement } from '../../record/documents';
import { type Entry, SECTION_NAMES, type Section, SINGLE_FIELDS, type SingleField } from '../../record/record';
import { isTyped, noneIn, type Stated, statedIn, withStated, withValue } from '../../record/stated';

/** These have room for both texts. */
const PARAGRAPHS: SingleField[] = ['description', 'notes'];

/** The fields with room for one value, where the two say different things. */
export function conflictsOf({ record: own }: Statement, { record: other }: Statement): SingleField[] {
  return SINGLE_FIELDS.filter((field) => {
    // No legal entity means the main one.
    const [mine, theirs] = [own, other].map((record) => record[field] ?? (field === 'entityId' ? MAIN_ENTITY : null));
    return !PARAGRAPHS.includes(field) && mine !== null && theirs !== null && mine !== theirs;
  });
}

/** A blank elsewhere is an open question, such as a transfer with no mechanism, and the other's answer must not hide it. */
function saysAllOf(fuller: Entry, entry: Entry): boolean {
  return Object.entries(entry).every(
    ([field, value]) => sameJson(value, fuller[field]) || (field === 'detail' && value === null),
  );
}

/** A category that names no people is about all those of its own activity. Null if those are not known. */
function peopleOf({ subjects }: Entry, { record }: Statement): string[] | null {
  return subjects?.length ? [subjects].flat() : record.subjects && pluck(record.subjects, 'subject');
}

function joined(section: Section, held: Stated, added: Stated, own: Statement, other: Statement): Stated | null {
  if (saysAllOf(held.entry, added.entry) && (isTyped(held) || !isTyped(added))) return held;
  if (saysAllOf(added.entry, held.entry)) return added;
  if (section !== 'data' || held.entry.category !== added.entry.category) return null;
  const mine = peopleOf(held.entry, own);
  const theirs = peopleOf(added.entry, other);
  if (!mine || !theirs) return null;
  const entry = { ...held.entry, subjects: sortedSet([...mine, ...theirs]) };
  const reported = [held, added].find(({ origin }) => origin && origin.kind !== 'declared')?.origin;
  const amended = reported && reported.kind !== 'declared' && (isTyped(held) || isTyped(added));
  return { entry, origin: amended ? { ...reported, amended } : held.origin };
}

function entriesOfBoth(section: Section, own: Statement, other: Statement): Stated[] {
  const stated = statedIn(own, section);
  const further: Stated[] = [];
  for (const added of statedIn(other, section)) {
    const joins = stated.map((held) => joined(section, held, added, own, other));
    const index = joins.findIndex(isPresent);
    const both = joins[index];
    if (both) stated[index] = both;
    else further.push(added);
  }
  return [...stated, ...further];
}

/** All that two statements say, but for the other's side of each conflict. */
export function union(own: Statement, other: Statement): Statement {
  let both = { record: own.record, origins: own.origins, setAside: sortedSet([...own.setAside, ...other.setAside]) };
  for (const section of SECTION_NAMES) {
    // "None" holds for the whole only if both said so.
    const none = noneIn(other, section) && noneIn(own, section);
    both = withStated(both, section, entriesOfBoth(section, own, other), none);
  }
  for (const field of SINGLE_FIELDS) {
    const mine = own.record[field];
    const theirs = other.record[field];
    if (theirs === null || theirs === mine || field === 'entityId') continue;
    if (mine === null) both = withValue(both, field, theirs, other.origins[field]);
    else if (PARAGRAPHS.includes(field)) both = withValue(both, field, `${mine}\n\n${theirs}`, own.origins[field]);
  }
  return both;
}
