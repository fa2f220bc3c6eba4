import { z } from 'zod';
import { indexBy, sameJson } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { collection, onceWhileSettled } from '@/lib/evidence/documents';
import type { ActivityView } from '../activities/activity-view';
import type { Context } from '../catalogues/context';
import { differences, withProposals } from '../evidence/differences';
import { proposalInWords } from '../record/form';
import type { Wording } from '../record/wording';
import { noticeContentSchema, partFor, speaksTo } from './content';
import { type NoticeRow, rowsOfController, rowsOfPart } from './text';

const stored = noticeContentSchema.extend({ subject: z.string(), entityId: z.string(), place: z.string().nullable() });

/** One for each audience. Its revisions are the versions that were published. */
export const noticeDocuments = collection('notice', stored);

export type PublishedNotice = z.infer<typeof stored> & { id: string; version: number; by: string; at: string };

export const publishedNotices = onceWhileSettled(
  async (db, asOf): Promise<PublishedNotice[]> =>
    (await noticeDocuments.all(db, { asOf })).map(({ id, body, revision, by, at }) => ({
      ...body,
      id,
      version: revision,
      by: by.name,
      at: isoTime(at),
    })),
);

const TOLD = ['purposes', 'data', 'specialCategories', 'recipients', 'transfers'];

function changedRows(was: NoticeRow[], is: NoticeRow[]): string[] {
  const [before, after] = [indexBy(was, ({ label }) => label), indexBy(is, ({ label }) => label)];
  return [...new Set([...before.keys(), ...after.keys()])].filter(
    (label) => !sameJson(before.get(label)?.lines.toSorted(), after.get(label)?.lines.toSorted()),
  );
}

/** How one activity has moved past a published notice, by its record or by the evidence. */
export function movedPast(notice: PublishedNotice, view: ActivityView, context: Context, wording: Wording): string[] {
  const { t } = wording;
  const was = notice.parts.find(({ activityId }) => activityId === view.activity.id);
  const is = partFor(view, notice, context);
  if (!is && was) return [t('privacy.moved.gone')];
  if (!is) {
    const { record } = withProposals(view.document, view.activity.differences);
    const isReported = view.evidence.proposals.some(
      ({ section, entry }) =>
        section === 'subjects' &&
        context.catalogue.resolve('subject', String(entry.subject)) ===
          context.catalogue.resolve('subject', notice.subject),
    );
    return isReported && view.activity.status !== 'retired' && speaksTo(record, notice, context)
      ? [t('privacy.moved.reported')]
      : [];
  }
  if (!was) return [t('privacy.moved.added')];
  const controller = context.entities.find(({ id }) => id === notice.entityId) ?? null;
  const rows = [
    ...changedRows(rowsOfController(notice, t), rowsOfController({ controller }, t)),
    ...changedRows(rowsOfPart(was, t), rowsOfPart(is, t)),
  ];
  const unsaid = view.approved ? differences(view.approved.body, view.evidence.proposals, context.catalogue) : [];
  const isTheirs = (subjects: unknown): boolean =>
    !Array.isArray(subjects) ||
    subjects.length === 0 ||
    subjects.includes(context.catalogue.resolve('subject', notice.subject));
  return [
    ...rows.map((label) => t('privacy.moved.changed', { label })),
    ...unsaid
      .filter(({ section, entry }) => TOLD.includes(section) && isTheirs(entry.subjects))
      .map((one) => t('privacy.moved.evidence', { what: proposalInWords(one, wording) })),
  ];
}
