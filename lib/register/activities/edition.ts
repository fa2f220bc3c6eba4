import { z } from 'zod';
import type { Revision } from '@/lib/evidence/documents';
import type { Catalogue } from '../catalogues/catalogue';
import { entitySchema } from '../catalogues/entity';
import { catalogueEntrySchema } from '../catalogues/entry';
import { ACTIVITY_STATUSES, type VersionDocument } from '../record/documents';
import { originSchema } from '../record/origin';
import { recordSchema } from '../record/record';
import { withValue } from '../record/stated';
import { termsUsedBy } from '../record/terms';
import { approvalSchema } from './activity';
import { type ActivityView, approvalOf } from './activity-view';

/** One text of an activity, approved or not, with all that it refers to. Pages, exports and comparisons show these. */
export const editionSchema = z.object({
  id: z.string(),
  status: z.enum(ACTIVITY_STATUSES),
  version: z.int(),
  approval: approvalSchema.nullable(),
  changedAt: z.string().nullable(),
  ownerName: z.string().nullable(),
  record: recordSchema,
  origins: z.record(z.string(), originSchema),
  entity: entitySchema.nullable(),
  terms: z.array(catalogueEntrySchema),
});

export type Edition = z.infer<typeof editionSchema>;

export function approvedEdition(stored: Revision<VersionDocument>): Edition {
  const { activityId: id, version, record, origins, ownerName, entity, terms } = stored.body;
  const approval = approvalOf(stored);
  const changedAt = approval.at;
  return { id, status: 'approved', version, approval, changedAt, ownerName, record, origins, entity, terms };
}

/** The newest text: the approved version while nobody has started another. */
export function latestEdition({ activity, document, approved, entity }: ActivityView, catalogue: Catalogue): Edition {
  const { id, status, version, changedAt, ownerName } = activity;
  const { record, origins } = document;
  // A confirmation moves the review date, and makes no new version.
  if (approved?.body.version === version)
    return withValue({ ...approvedEdition(approved), status }, 'reviewOn', record.reviewOn, origins.reviewOn);
  const terms = termsUsedBy(record, catalogue);
  return { id, status, version, approval: null, changedAt, ownerName, record, origins, entity, terms };
}

/** The version in force, then the draft that is to replace it. */
export function editionsOf(activityView: ActivityView, catalogue: Catalogue): Edition[] {
  const latest = latestEdition(activityView, catalogue);
  const pending = latest.status === 'draft' || latest.status === 'submitted';
  return pending && activityView.approved ? [approvedEdition(activityView.approved), latest] : [latest];
}
