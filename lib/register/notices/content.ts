import { z } from 'zod';
import type { ActivityView } from '../activities/activity-view';
import type { Register } from '../activities/load-register';
import { refreshed } from '../activities/outdated';
import { narrowed } from '../answers/involved';
import { catalogueOf } from '../catalogues/catalogue';
import type { Context } from '../catalogues/context';
import { ENTITY_FIELDS, MAIN_ENTITY } from '../catalogues/entity';
import { CATALOGUE_FIELDS, catalogueEntrySchema } from '../catalogues/entry';
import { withoutInternals } from '../catalogues/internals';
import { storedSchemaOf } from '../record/fields';
import { type ActivityRecord, blankRecord, storedRecordSchema } from '../record/record';
import { termsIn, termsUsedBy } from '../record/terms';

/** One group of people, and the legal entity that speaks to them. */
export interface Audience {
  subject: string;
  entityId: string;
}

const partSchema = z.object({
  activityId: z.string(),
  record: storedRecordSchema,
  terms: z.array(catalogueEntrySchema.extend(storedSchemaOf(CATALOGUE_FIELDS).shape).strip()),
});
export type NoticePart = z.infer<typeof partSchema>;

/** All that a notice is made of, in no language. A stored format: add to it, never change it. */
export const noticeContentSchema = z.object({
  controller: storedSchemaOf(ENTITY_FIELDS).nullable(),
  parts: z.array(partSchema),
});
export type NoticeContent = z.infer<typeof noticeContentSchema>;

const TOLD = [
  'jointControllers',
  'purposes',
  'specialCategories',
  'criminalData',
  'recipients',
  'transfers',
  'source',
  'provision',
  'automatedDecisions',
] as const;

export function speaksTo(record: ActivityRecord, { subject, entityId }: Audience, { catalogue }: Context): boolean {
  const isNamed = termsIn(record).some(
    ({ kind, term }) =>
      kind === 'subject' && catalogue.loose.resolve(kind, term) === catalogue.loose.resolve(kind, subject),
  );
  return isNamed && record.role === 'controller' && (record.entityId ?? MAIN_ENTITY) === entityId;
}

/** What the version in force says to these people. Null if it is not about them. */
export function partFor({ approved, activity }: ActivityView, audience: Audience, context: Context): NoticePart | null {
  if (!approved || activity.status === 'retired' || !speaksTo(approved.body.record, audience, context)) return null;
  const { record: whole, terms } = refreshed(approved.body, context);
  const { catalogue } = context;
  const { data, retention } = narrowed(whole, catalogue.loose.resolve('subject', audience.subject), catalogue);
  const record = {
    ...blankRecord(whole.name),
    ...Object.fromEntries(TOLD.map((field) => [field, whole[field]])),
    data: data?.map(({ category }) => ({ category, subjects: [] })) ?? null,
    retention,
  };
  return { activityId: activity.id, record, terms: termsUsedBy(record, catalogueOf(terms)).map(withoutInternals) };
}

export function noticeContent({ activityViews, context }: Register, audience: Audience): NoticeContent {
  const controller = context.entities.find(({ id }) => id === audience.entityId) ?? null;
  return noticeContentSchema.parse({
    controller,
    parts: activityViews.flatMap((view) => partFor(view, audience, context) ?? []),
  });
}
