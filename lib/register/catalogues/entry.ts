import { z } from 'zod';
import { patternSchema } from '@/lib/base/pattern';
import {
  CATALOGUES,
  type CatalogueKind,
  choice,
  type Fields,
  needed,
  optional,
  PARAGRAPH,
  several,
  shapeOf,
  TEXT,
  term,
  type ValuesOf,
} from '../record/fields';
import { statedSchema } from './entity';

const LINES = several({ type: 'lines' });

export const CATALOGUE_FIELDS = {
  name: needed(TEXT),
  nameDe: optional(TEXT),
  aliases: LINES,
  special: optional(choice('specialCategory')),
  recipientType: optional(choice('recipientType')),
  country: optional({ type: 'country' }),
  mechanism: optional(choice('mechanism')),
  contract: optional(TEXT),
  contractSignedOn: optional({ type: 'date' }),
  contractEndsOn: optional({ type: 'date' }),
  subProcessors: several({ type: 'lines', catalogue: 'recipient' }),
  transferAssessedOn: optional({ type: 'date' }),
  transferAssessment: optional(PARAGRAPH),
  patterns: {
    ...LINES,
    schema: z
      .array(patternSchema.pipe(needed(TEXT).schema as z.ZodType<string, string>))
      .max(500)
      .default([]),
  },
  recipient: optional(term('recipient')),
  period: optional({ type: 'period' }),
  trigger: optional(TEXT),
  reason: optional(TEXT),
  description: optional(PARAGRAPH),
} satisfies Fields;

export type CatalogueField = keyof typeof CATALOGUE_FIELDS;

/** What each kind of entry has, besides its names and a description. */
export const FIELDS_OF_KIND: Record<CatalogueKind, CatalogueField[]> = {
  data: ['special', 'aliases'],
  subject: ['aliases'],
  system: ['patterns', 'recipient', 'country', 'aliases'],
  recipient: [
    'recipientType',
    'country',
    'mechanism',
    'contract',
    'contractSignedOn',
    'contractEndsOn',
    'subProcessors',
    'transferAssessedOn',
    'transferAssessment',
    'aliases',
  ],
  measure: ['aliases'],
  retention: ['period', 'trigger', 'reason', 'aliases'],
};

export const catalogueValuesSchema = z.strictObject(shapeOf(CATALOGUE_FIELDS));
export type CatalogueValues = ValuesOf<typeof CATALOGUE_FIELDS>;

export const catalogueEntrySchema = catalogueValuesSchema.extend({
  kind: z.enum(CATALOGUES),
  id: z.string(),
  formerIds: z.array(z.string()).default([]).describe('Of the entries that were merged into it'),
  /** 0 for a starter entry that nobody has changed. */
  revision: z.int(),
  stated: statedSchema.nullable(),
});

export type CatalogueEntry = z.infer<typeof catalogueEntrySchema>;
