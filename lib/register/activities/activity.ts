import { z } from 'zod';
import { actorSchema } from '@/lib/evidence/audit-events';
import { nameSchema } from '@/lib/openlineage/naming';
import { impactSchema } from '../assessments/impact';
import type { Proposal } from '../evidence/claims';
import { ACTIVITY_STATUSES, adviceSchema, pendingMergeSchema } from '../record/documents';
import { originSchema } from '../record/origin';
import { recordSchema, SECTION_NAMES } from '../record/record';
import { ART30_ITEMS, GAPS } from './completeness';

export const approvalSchema = z.object({
  version: z.int(),
  at: z.string(),
  by: z.string(),
  submittedBy: z.string().nullable(),
  advice: adviceSchema.nullable().describe('The DPO’s, on this text'),
});
export type Approval = z.infer<typeof approvalSchema>;

export type KeyedProposal = Proposal & { key: string };

const entrySchema = z.record(z.string(), z.union([z.string(), z.array(z.string()), z.null()]));
const proposalSchema = z.object({
  key: z.string(),
  section: z.enum(SECTION_NAMES),
  entry: entrySchema,
  origin: originSchema,
});

/** An activity's working copy, with the evidence laid beside it. */
export const activitySchema = recordSchema.extend({
  id: z.string(),
  status: z.enum(ACTIVITY_STATUSES),
  version: z.int(),
  /** Send it back with a change, to be told if somebody else changed the activity first. */
  revision: z.int(),
  /** Names the record's content, which new evidence can change in a first draft. Send it back as `seen`. */
  digest: z.string(),
  changedAt: z.string().nullable(),
  ownerName: z.string().nullable(),
  submittedBy: actorSchema.nullable(),
  remark: z.string().nullable(),
  advice: adviceSchema.extend({ current: z.boolean().describe('The record has not changed since') }).nullable(),
  impact: impactSchema,
  /** The version in force. */
  approved: approvalSchema.nullable(),
  outdated: z
    .array(z.string())
    .describe('Rows of the version in force whose contact details or catalogue entries have changed since'),
  merges: z.array(pendingMergeSchema).describe('What the draft has taken in. It can be undone until that is approved.'),
  mergingInto: z.string().nullable().describe('The activity whose approval will retire this one'),
  purposes: z.array(
    z.object({ purpose: z.string(), legalBasis: z.string().nullable(), basisDetail: z.string().nullable() }),
  ),
  origins: z.record(z.string(), originSchema),
  jobs: z.array(nameSchema),
  jobsSinceRetirement: z.array(nameSchema.extend({ id: z.string() })).describe('Reported after it was retired'),
  missing: z.array(z.enum(ART30_ITEMS)),
  gaps: z.array(
    z.object({ code: z.enum(GAPS), section: z.enum(SECTION_NAMES).nullable(), entry: entrySchema.nullable() }),
  ),
  /** What the evidence shows and this copy lacks. */
  differences: z.array(proposalSchema),
  setAside: z.array(proposalSchema),
  /** How many of the entries the evidence bears out. */
  support: z.object({ evidenced: z.int(), entries: z.int() }),
});

export type Activity = z.infer<typeof activitySchema>;
