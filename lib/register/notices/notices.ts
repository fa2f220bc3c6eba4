import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { required, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { loadRegister, type Register } from '../activities/load-register';
import { MAIN_ENTITY } from '../catalogues/entity';
import { optional, TEXT } from '../record/fields';
import { termsIn } from '../record/terms';
import { wordingFor } from '../record/wording';
import { type Audience, type NoticeContent, noticeContent } from './content';
import { movedPast, noticeDocuments, type PublishedNotice, publishedNotices } from './published';
import { missingIn, noticeSections } from './text';

export const noticeSchema = z.object({
  id: z.string(),
  subject: z.string(),
  entityId: z.string(),
  name: z.string(),
  activities: z.int(),
  missing: z.array(z.string()).describe('What Art. 13 and 14 ask for, and the approved records do not say'),
  digest: z.string().describe('Names its text'),
  published: z.object({ version: z.int(), by: z.string(), at: z.string(), place: z.string().nullable() }).nullable(),
  outdated: z.array(z.string()).describe('How the record or the evidence has moved past the published version'),
});
export type Notice = z.infer<typeof noticeSchema>;

export const publicationSchema = z.strictObject({
  subject: z.string(),
  entityId: z.string().nullish(),
  place: optional(TEXT).schema.describe('Where people find it'),
  seen: z.string().optional().describe('The digest that you read. If the text has changed since, the answer is 409.'),
});

export function audienceOf({ context }: Register, subject: string, entityId?: string | null): Audience {
  return { subject: context.catalogue.loose.resolve('subject', subject), entityId: entityId ?? MAIN_ENTITY };
}

export function publishedFor(
  all: PublishedNotice[],
  register: Register,
  audience: Audience,
): PublishedNotice | undefined {
  return all.findLast((one) => digest(audienceOf(register, one.subject, one.entityId)) === digest(audience));
}

/** Refuses a group that no approved record is about. */
export function contentFor(register: Register, audience: Audience): NoticeContent {
  const content = noticeContent(register, audience);
  if (content.parts.length === 0) throw new HttpError(409, 'refusal.notice-empty');
  return content;
}

function describe(
  register: Register,
  audience: Audience,
  published: PublishedNotice | undefined,
  t: Translator,
): Notice {
  const { activityViews, context } = register;
  const wording = wordingFor(t, context.catalogue);
  const content = noticeContent(register, audience);
  const sections = noticeSections(content, t);
  const entity = context.entities.length > 1 && content.controller?.name;
  return {
    id: published?.id ?? digest(audience),
    ...audience,
    name: [wording.term('subject', audience.subject), entity].filter(Boolean).join(', '),
    activities: content.parts.length,
    missing: missingIn(sections),
    digest: digest(sections),
    published: published
      ? { version: published.version, by: published.by, at: published.at, place: published.place }
      : null,
    outdated: published
      ? activityViews.flatMap((view) =>
          movedPast(published, view, context, wording).map((line) => `${view.activity.name}: ${line}`),
        )
      : [],
  };
}

/** One for each group of people that an approved record names, or that has had one published. */
export async function listNotices(db: Reader, t: Translator): Promise<Notice[]> {
  const register = await loadRegister(db);
  const published = await publishedNotices(db);
  const named = register.activityViews.flatMap(({ approved, activity }) => {
    const record = activity.status === 'retired' ? undefined : approved?.body.record;
    return record?.role === 'controller'
      ? termsIn(record).flatMap(({ kind, term }) =>
          kind === 'subject' ? { subject: term, entityId: record.entityId } : [],
        )
      : [];
  });
  const audiences = uniqueBy(
    [...named, ...published].map(({ subject, entityId }) => audienceOf(register, subject, entityId)),
    digest,
  );
  return audiences
    .map((audience) => describe(register, audience, publishedFor(published, register, audience), t))
    .sort((a, b) => a.name.localeCompare(b.name, t.language));
}

/** Notes that today's text is the one that people are given. */
export function publishNotice(
  store: Store,
  actor: Actor,
  { subject, entityId, place, seen }: z.infer<typeof publicationSchema>,
  t: Translator,
): Promise<Notice> {
  return store.transaction(async (tx) => {
    const register = await loadRegister(tx);
    const audience = audienceOf(register, subject, entityId);
    const all = await publishedNotices(tx);
    const { id, name, digest: text } = describe(register, audience, publishedFor(all, register, audience), t);
    if (seen !== undefined && seen !== text) throw new HttpError(409, 'refusal.notice-meanwhile');
    // Two groups that have been merged need one notice.
    const superseded = all.filter((one) => one.id !== id && publishedFor([one], register, audience));
    const changes = [
      noticeDocuments.change(id, { ...contentFor(register, audience), ...audience, place }),
      ...superseded.map((one) => noticeDocuments.change(one.id, null)),
    ];
    await recordAct(tx, actor, { action: 'notice.publish', changes, detail: { name } });
    return describe(
      register,
      audience,
      required(publishedFor(await publishedNotices(tx), register, audience), 'notice'),
      t,
    );
  });
}

export function withdrawNotice(store: Store, actor: Actor, id: string, t: Translator): Promise<Notice> {
  return store.transaction(async (tx) => {
    const { body } = found(await noticeDocuments.get(tx, id), 'notFound.notice');
    const register = await loadRegister(tx);
    const notice = describe(register, audienceOf(register, body.subject, body.entityId), undefined, t);
    await recordAct(tx, actor, {
      action: 'notice.withdraw',
      changes: [noticeDocuments.change(id, null)],
      detail: { name: notice.name },
    });
    return notice;
  });
}

export async function readNotice(
  db: Reader,
  { subject, entityId }: Audience,
  t: Translator,
): Promise<ReturnType<typeof noticeSections>> {
  return noticeSections(noticeContent(await loadRegister(db), { subject, entityId }), t);
}
