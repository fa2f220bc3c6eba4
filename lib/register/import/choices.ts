import { z } from 'zod';
import { entityValuesSchema } from '../catalogues/entity';
import { termMergeSchema } from '../catalogues/merge';
import { CATALOGUES } from '../record/fields';
import { recordSchema } from '../record/record';

const correctionSchema = z.strictObject({
  place: z.string().describe('The activity’s `place` in the preview'),
  record: recordSchema
    .omit({ ownerId: true, entityId: true })
    .partial()
    .optional()
    .describe('Fields to save in place of what was read'),
  leaveOut: z.boolean().optional(),
  asNew: z.boolean().optional().describe('It is not the activity that it was matched with'),
});
export type Correction = z.infer<typeof correctionSchema>;

/** What a person decides in the preview. */
export const choicesSchema = z.strictObject({
  overwrite: z
    .boolean()
    .default(false)
    .describe('Take the file’s values even where somebody has changed a field since'),
  corrections: z.array(correctionSchema).optional(),
  sameTerms: z
    .array(termMergeSchema.extend({ kind: z.enum(CATALOGUES) }))
    .max(1000)
    .optional()
    .describe('Those of the preview’s `alike` that do mean the same'),
  organisation: entityValuesSchema
    .optional()
    .describe('The preview’s `organisation`, to save it as the main legal entity'),
});
export type Choices = z.infer<typeof choicesSchema>;
