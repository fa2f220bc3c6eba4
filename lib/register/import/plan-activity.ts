import { z } from 'zod';
import type { User } from '@/lib/auth/users';
import { sameJson } from '@/lib/base/collections';
import { firstDraft } from '../activities/activity-view';
import { ART30_ITEMS, missingItems } from '../activities/completeness';
import { checkVocabularies, revise } from '../activities/revise';
import { type Context, entityOf } from '../catalogues/context';
import type { ActivityDocument } from '../record/documents';
import type { FormContent } from '../record/form';
import type { Origin } from '../record/origin';
import { type ActivityRecord, blankRecord } from '../record/record';
import { termsUsedBy } from '../record/terms';
import type { Wording } from '../record/wording';
import type { ImportedActivity } from './bundle';
import type { Correction } from './choices';
import type { Source } from './documents';
import type { Match } from './match';
import { previewFieldSchema, previewOf } from './preview';
import { updateOf } from './update';

export const plannedSchema = z.object({
  id: z.string().nullable(),
  name: z.string(),
  place: z.string(),
  outcome: z
    .enum(['create', 'update', 'unchanged', 'kept'])
    .describe('`kept`: it differs from the file, but somebody has worked on it here'),
  leftOut: z.boolean(),
  purposes: z.array(z.object({ purpose: z.string(), legalBasis: z.string().nullable() })),
  missing: z.array(z.enum(ART30_ITEMS)),
  fields: z.array(previewFieldSchema).describe('In a preview'),
});
export type Planned = z.infer<typeof plannedSchema>;

export interface Planning {
  context: Context;
  users: User[];
  declared: Origin;
  wording: Wording;
  headings: string[];
  overwrite: boolean;
  preview: boolean;
}

export interface ActivityPlan {
  planned: Omit<Planned, 'id'>;
  document: ActivityDocument;
  /** What the file says, to be kept for the next import. Null where the activity is closed to it. */
  said: ActivityRecord | null;
}

/** What the file says now. A cell that was emptied takes back what it said, and a column that is gone does not. */
function saidIn(
  { record, blank }: ImportedActivity,
  source: Source | undefined,
  headings: string[],
): Partial<ActivityRecord> {
  if (!source) return record;
  const lacksColumns = source.headings.some((heading) => !headings.includes(heading));
  const lines = [source.record.notes, record.notes].flatMap((notes) => notes?.split('\n') ?? []);
  const emptied = blank.filter(
    (field) => field !== 'role' && field !== 'name' && source.record[field as keyof ActivityRecord],
  );
  const said = {
    ...record,
    ...Object.fromEntries(emptied.map((field) => [field, record[field as keyof ActivityRecord] ?? null])),
  };
  return lacksColumns && lines.length > 0 ? { ...said, notes: [...new Set(lines)].join('\n') } : said;
}

export function planActivity(
  imported: ImportedActivity,
  match: Match | undefined,
  correction: Correction | undefined,
  planning: Planning,
): ActivityPlan {
  const { context, users, declared, wording, headings, overwrite } = planning;
  const { catalogue } = context;
  const { document: start = firstDraft(''), source, view } = match?.known ?? {};
  const said = saidIn(imported, source, headings);
  const fields = Object.entries(said).flatMap(([field, value]) => (value === undefined ? [] : field));
  // The name that evidence or a match gave it is nobody's edit.
  const before = source?.record ?? blankRecord(start.record.name);
  const now = revise({ ...firstDraft(''), record: before }, said, declared, [], catalogue).record;
  const closed =
    match && (!view || start.mergingInto || start.status === 'retired' || (start.status === 'submitted' && !overwrite));
  const update = updateOf(start, { now, before, fields }, overwrite, catalogue);
  const corrected = correction?.record ?? {};
  checkVocabularies(corrected, now);
  const document = closed ? start : revise(start, { ...update.change, ...corrected }, declared, [], catalogue);
  const kept = [...update.kept, ...(closed ? Object.keys(update.change) : [])].filter(
    (field) => closed || !(field in corrected),
  );
  const changed = !sameJson(document.record, start.record);
  const outcome = !match ? 'create' : changed ? 'update' : kept.length > 0 || !view ? 'kept' : 'unchanged';
  const contentOf = ({ record, origins }: ActivityDocument): FormContent => ({
    record,
    origins,
    entity: entityOf(record, context),
    ownerName: users.find(({ id }) => id === record.ownerId)?.name ?? null,
    terms: termsUsedBy(record, catalogue),
  });
  const renamed = match?.unsure
    ? [
        {
          field: 'name' as const,
          text: wording.t('doubt.match', {
            name: [start.record.name, start.record.department].filter(Boolean).join(', '),
          }),
        },
      ]
    : [];
  const doubts = [...renamed, ...imported.doubts.filter(({ field }) => !(field in corrected))];
  const { name, purposes } = document.record;
  const planned = {
    name,
    place: imported.place,
    outcome,
    leftOut: correction?.leaveOut ?? false,
    purposes: (purposes ?? []).map(({ purpose, legalBasis }) => ({ purpose, legalBasis })),
    missing: missingItems(document.record, entityOf(document.record, context)),
    fields: planning.preview
      ? previewOf(imported, { after: contentOf(document), before: match && contentOf(start), kept, doubts }, wording)
      : [],
  } as const;
  return { planned, document, said: closed ? null : now };
}
