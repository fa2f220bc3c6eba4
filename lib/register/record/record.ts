import { z } from 'zod';
import {
  choice,
  type Fields,
  type FieldValue,
  needed,
  optional,
  PARAGRAPH,
  several,
  shapeOf,
  storedSchemaOf,
  TEXT,
  term,
  type ValuesOf,
} from './fields';

/** The head of the authorities' form. */
export const DETAILS = {
  name: needed(TEXT),
  reference: optional(TEXT),
  description: optional(PARAGRAPH),
  role: needed(choice('role')),
  department: optional(TEXT),
  contact: optional(TEXT),
  introducedOn: optional({ type: 'date' }),
  reviewOn: optional({ type: 'date' }),
  reviewInterval: optional(choice('interval')),
  source: optional(PARAGRAPH),
  provision: optional(PARAGRAPH),
  automatedDecisions: optional(PARAGRAPH),
  screeningResult: optional(choice('screeningResult')),
  screeningReason: optional(PARAGRAPH),
  assessment: optional(TEXT),
  notes: optional(PARAGRAPH),
} satisfies Fields;

/** The record's lists, in the order of the form. An entry's first field is what it is about. */
const SECTIONS = {
  jointControllers: { name: needed(TEXT), contact: optional(PARAGRAPH) },
  clients: { name: needed(TEXT), contact: optional(PARAGRAPH), processing: optional(PARAGRAPH) },
  purposes: { purpose: needed(TEXT), legalBasis: optional(choice('legalBasis')), basisDetail: optional(PARAGRAPH) },
  subjects: { subject: needed(term('subject')) },
  data: { category: needed(term('data')), subjects: several({ type: 'terms', catalogue: 'subject' }) },
  specialCategories: {
    special: needed(choice('specialCategory')),
    condition: optional(choice('condition')),
    detail: optional(TEXT),
  },
  criminalData: { description: needed(TEXT), law: optional(TEXT) },
  recipients: { recipient: needed(term('recipient')), detail: optional(TEXT) },
  transfers: {
    country: needed({ type: 'country' }),
    recipient: optional(term('recipient')),
    mechanism: optional(choice('mechanism')),
    detail: optional(TEXT),
  },
  retention: {
    period: needed(term('retention')),
    category: optional(term('data')),
    trigger: optional(TEXT),
    reason: optional(TEXT),
  },
  measures: { measure: needed(term('measure')), detail: optional(TEXT) },
  systems: { system: needed(term('system')) },
  screening: { criterion: needed(choice('criterion')) },
} satisfies Record<string, Fields>;

export type Section = keyof typeof SECTIONS;
export type Detail = keyof typeof DETAILS;
export type FieldName = Detail | { [S in Section]: keyof (typeof SECTIONS)[S] }[Section];
export type EntryOf<S extends Section> = ValuesOf<(typeof SECTIONS)[S]>;
export type Entry = Record<string, FieldValue>;

export const SECTION_NAMES = Object.keys(SECTIONS) as Section[];
export const DETAIL_NAMES = Object.keys(DETAILS) as Detail[];

/** The fields that hold one value. */
export const SINGLE_FIELDS = [...DETAIL_NAMES, 'entityId', 'ownerId'] as const;
export type SingleField = (typeof SINGLE_FIELDS)[number];

/** In a section, null is "nobody said" and an empty list is "we say none". */
export type Sections = { [S in Section]: EntryOf<S>[] | null };
export type Details = ValuesOf<typeof DETAILS> & {
  role: 'controller' | 'processor';
  entityId: string | null;
  ownerId: string | null;
};
export type ActivityRecord = Details & Sections;

/** Processing without these is no processing, so "none" is not an answer to them. */
export const NEVER_NONE: Section[] = ['purposes', 'subjects', 'data', 'clients'];

type SectionShape = { [S in Section]: z.ZodType<Sections[S]> };

const sectionShape = (listOf: (fields: Fields) => z.ZodArray): SectionShape =>
  Object.fromEntries(
    SECTION_NAMES.map((section) => [section, listOf(SECTIONS[section]).nullable()]),
  ) as unknown as SectionShape;

const PARTIES = {
  role: z.enum(['controller', 'processor']),
  entityId: z.string().nullable().describe('Null is the main legal entity'),
  ownerId: z.string().nullable(),
};

export const recordSchema = z.strictObject({
  ...shapeOf(DETAILS),
  ...PARTIES,
  ...sectionShape((fields) => z.array(z.strictObject(shapeOf(fields))).max(1000)),
});

export const storedRecordSchema: z.ZodType<ActivityRecord> = storedSchemaOf(DETAILS).extend({
  ...PARTIES,
  ...sectionShape((fields) => z.array(storedSchemaOf(fields))),
});

export function blankRecord(name: string): ActivityRecord {
  const unanswered = Object.fromEntries([...SINGLE_FIELDS, ...SECTION_NAMES].map((field) => [field, null]));
  return { ...unanswered, name, role: 'controller' } as ActivityRecord;
}

export function entriesOf(record: Sections, section: Section): Entry[] {
  return record[section] ?? [];
}

export function fieldsOf(section: Section): Fields {
  return SECTIONS[section];
}

const IDENTIFYING: Partial<Record<Section, string[]>> = {
  purposes: ['purpose', 'legalBasis'],
  transfers: ['country', 'recipient'],
  retention: ['period', 'category'],
};

/** Names one entry of a record, for its origin and for comparisons. */
export function entryKey(section: Section, entry: Entry): string {
  const fields = IDENTIFYING[section] ?? Object.keys(SECTIONS[section]).slice(0, 1);
  return [section, ...fields.map((field) => entry[field] ?? '')].join('/');
}

/** Art. 30(2) asks a processor for less, and for its clients. */
export function sectionsFor({ role }: Pick<Details, 'role'>): Section[] {
  if (role === 'processor') return ['clients', 'subjects', 'data', 'recipients', 'transfers', 'measures', 'systems'];
  return SECTION_NAMES.filter((section) => section !== 'clients');
}
