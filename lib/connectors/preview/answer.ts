import { z } from 'zod';
import { findingSchema } from '@/lib/findings/finding';
import { nameSchema } from '@/lib/openlineage/naming';
import { SECTION_NAMES } from '@/lib/register/record/record';

const changeSchema = z.object({
  section: z.enum(SECTION_NAMES),
  entry: z.record(z.string(), z.union([z.string(), z.array(z.string()), z.null()])),
  text: z.string(),
  drifts: z.boolean().describe('The approved version lacks it'),
});

export const previewSchema = z.object({
  drifts: z.boolean().describe('An approved record would no longer be true'),
  events: z.int(),
  activities: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      isNew: z.boolean(),
      approvedVersion: z.int().nullable(),
      drifts: z.boolean(),
      added: z.array(changeSchema),
      removed: z.array(changeSchema.omit({ drifts: true })).describe('What the evidence would no longer show'),
    }),
  ),
  findings: z
    .array(
      findingSchema.pick({
        rule: true,
        kind: true,
        severity: true,
        subject: true,
        headline: true,
        destination: true,
        details: true,
        activityId: true,
      }),
    )
    .describe('Those that would open'),
  suggestions: z
    .array(z.object({ dataset: nameSchema, category: z.string(), text: z.string(), columns: z.array(z.string()) }))
    .describe('Personal data that the DPO would be asked about'),
  warnings: z.array(z.string()),
});
export type Preview = z.infer<typeof previewSchema>;
