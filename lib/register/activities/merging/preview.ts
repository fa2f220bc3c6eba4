import { z } from 'zod';
import type { Reader } from '@/db/store';
import { HttpError } from '@/lib/base/http-error';
import type { Translator } from '@/lib/language/translate';
import { compareEditions, fieldChangeSchema } from '../../record/changes';
import { DETAILS, SINGLE_FIELDS, type SingleField, sectionsFor } from '../../record/record';
import { termsUsedBy } from '../../record/terms';
import { wordingFor } from '../../record/wording';
import { latestEdition } from '../edition';
import { loadActivity, type OpenActivity } from '../load-register';
import { conflictsOf, union } from './union';

export const otherSchema = z.object({ otherId: z.string().describe('The activity to take in') });

const conflictSchema = z.object({
  field: z.enum(SINGLE_FIELDS),
  label: z.string(),
  own: z.string(),
  other: z.string(),
});
export type Conflict = z.infer<typeof conflictSchema>;

export const mergePreviewSchema = z.object({
  conflicts: z.array(conflictSchema).describe('Fields with room for one value. The other goes into the notes.'),
  changes: z.array(fieldChangeSchema).describe('What the draft gains'),
  halfAnswered: z.array(z.string()).describe('Rows that only one of the two has answered'),
  jobs: z.int().describe('The jobs that move'),
  otherDigest: z.string().describe('Send it back as `otherSeen`'),
});
export type MergePreview = z.infer<typeof mergePreviewSchema>;

export function checkMergeable({ activity: own }: OpenActivity, { activity: other }: OpenActivity): void {
  if (own.id === other.id) throw new HttpError(400, 'refusal.merge-self');
  if (own.status === 'retired') throw new HttpError(409, 'refusal.retired');
  if (own.mergingInto || other.mergingInto) throw new HttpError(409, 'refusal.merging');
  if (own.role !== other.role) throw new HttpError(409, 'refusal.merge-roles');
}

function valueInWords({ activity, entity, context }: OpenActivity, field: SingleField, t: Translator): string {
  if (field === 'ownerId') return activity.ownerName ?? t('label.unknown');
  if (field === 'entityId') return entity?.name ?? t('label.unknown');
  return wordingFor(t, context.catalogue).value(DETAILS[field].input, activity[field]) ?? '';
}

export function conflictsInWords(own: OpenActivity, other: OpenActivity, t: Translator): Conflict[] {
  return conflictsOf(own.document, other.document).map((field) => ({
    field,
    label: t(`field.${field === 'ownerId' ? 'owner' : field === 'entityId' ? 'entity' : field}`),
    own: valueInWords(own, field, t),
    other: valueInWords(other, field, t),
  }));
}

/** What a merge would do. It writes nothing. */
export async function previewMerge(db: Reader, id: string, otherId: string, t: Translator): Promise<MergePreview> {
  const own = await loadActivity(db, id);
  const other = await loadActivity(db, otherId);
  checkMergeable(own, other);
  const { catalogue } = own.context;
  const { record } = own.document;
  const before = { ...latestEdition(own, catalogue), entity: own.entity, terms: termsUsedBy(record, catalogue) };
  const both = union(own.document, other.document);
  const ownerName = (record.ownerId || !both.record.ownerId ? own : other).activity.ownerName;
  const after = { ...before, ...both, ownerName, terms: termsUsedBy(both.record, catalogue) };
  return {
    conflicts: conflictsInWords(own, other, t),
    changes: compareEditions({ ...before, ownerName: own.activity.ownerName }, after, t),
    halfAnswered: sectionsFor(record)
      .filter((section) => (record[section] === null) !== (other.document.record[section] === null))
      .map((section) => t(`section.${section}`)),
    jobs: other.activity.jobs.length,
    otherDigest: other.activity.digest,
  };
}
