import type { Catalogue } from '../catalogues/catalogue';
import type { ActivityDocument } from '../record/documents';
import {
  type ActivityRecord,
  type Entry,
  entriesOf,
  entryKey,
  SECTION_NAMES,
  type Section,
  SINGLE_FIELDS,
  type SingleField,
} from '../record/record';
import { isTyped, statedIn } from '../record/stated';
import { resolveTerms } from '../record/terms';

export type RecordField = Section | SingleField;

const FIELDS: RecordField[] = [...SINGLE_FIELDS, ...SECTION_NAMES];
const isSection = (field: RecordField): field is Section => SECTION_NAMES.some((section) => section === field);

/** Whether people have stated just what `record` says of this field. What only the evidence adds does not count. */
function agrees(document: ActivityDocument, record: ActivityRecord, field: RecordField, catalogue: Catalogue): boolean {
  const held = document.record[field];
  if (!isSection(field)) return held === record[field];
  const keyOf = (entry: Entry): string => JSON.stringify(resolveTerms(field, entry, catalogue));
  const said = new Set(entriesOf(record, field).map(keyOf));
  const stated = statedIn(document, field).map((one) => ({ key: keyOf(one.entry), typed: isTyped(one) }));
  if (stated.length === 0) return said.size === 0 && (held === null) === (record[field] === null);
  const keys = new Set(stated.map(({ key }) => key));
  return stated.every(({ key, typed }) => !typed || said.has(key)) && [...said].every((key) => keys.has(key));
}

/** The file's entries, and those that only the evidence gave. */
function withEvidence(document: ActivityDocument, record: ActivityRecord, section: Section): Entry[] | null {
  const keys = new Set(entriesOf(record, section).map((entry) => entryKey(section, entry)));
  const evidenced = statedIn(document, section).filter(
    (one) => !isTyped(one) && !keys.has(entryKey(section, one.entry)),
  );
  return evidenced.length > 0
    ? [...entriesOf(record, section), ...evidenced.map(({ entry }) => entry)]
    : record[section];
}

export interface Update {
  change: Partial<ActivityRecord>;
  /** The fields in which the file differs from what somebody has entered here. */
  kept: RecordField[];
}

/** Field by field: the file's value is taken unless somebody has changed the field since `before` was imported. */
export function updateOf(
  document: ActivityDocument,
  { now, before, fields }: { now: ActivityRecord; before: ActivityRecord; fields: string[] },
  overwrite: boolean,
  catalogue: Catalogue,
): Update {
  const differing = FIELDS.filter((field) => fields.includes(field) && !agrees(document, now, field, catalogue));
  const kept = overwrite ? [] : differing.filter((field) => !agrees(document, before, field, catalogue));
  const taken = differing.filter((field) => !kept.includes(field));
  const change = taken.map((field) => [field, isSection(field) ? withEvidence(document, now, field) : now[field]]);
  return { change: Object.fromEntries(change), kept };
}
