import { z } from 'zod';
import { selectLastId } from '@/db/queries/documents';
import { selectFormerIds } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import { collection } from '@/lib/evidence/documents';
import { LANGUAGES } from '@/lib/language/languages';
import type { Translator } from '@/lib/language/translate';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { statedBy } from '@/lib/register/catalogues/context';
import { decisionDocuments } from '../decisions/decisions';
import { decided, type Finding } from '../finding';
import { findFindings } from '../findings';
import {
  type Agenda,
  type AgendaItem,
  agendaOf,
  agendaSchema,
  findingsOn,
  isDecidedSince,
  type Previous,
} from './agenda';

const closingSchema = z.strictObject({
  attendees: z.array(z.string().trim().min(1).max(200)).min(1).max(200),
  notes: z.string().trim().max(30_000).nullish(),
  language: z.enum(LANGUAGES).default('en').describe('Of the minutes'),
});

export const closingInputSchema = closingSchema.extend({
  since: z
    .string()
    .nullish()
    .describe('The agenda’s `since`. If another meeting was closed after it, this is refused.'),
  seen: z
    .record(z.string(), z.iso.datetime())
    .optional()
    .describe('The `lastSeen` of each finding on the agenda, by id. What came since waits for the next meeting.'),
});
export type Closing = z.infer<typeof closingInputSchema>;

/** Written once, with its own copy of the agenda, so that the minutes never change. */
const storedMeetingSchema = closingSchema.extend({
  agenda: agendaSchema.transform(withoutSecretsIn),
  known: z.record(z.string(), z.string()),
  exportId: z.string(),
});
export type MeetingDocument = z.infer<typeof storedMeetingSchema>;

export const meetingDocuments = collection('meeting', storedMeetingSchema);

const heads = meetingDocuments.inPart(storedMeetingSchema.omit({ agenda: true, known: true }).strip());
const memories = meetingDocuments.inPart(storedMeetingSchema.pick({ known: true }).strip());

export const meetingSchema = closingSchema.extend({
  id: z.string(),
  by: z.string(),
  at: z.string(),
  exportId: z.string().describe('The signed minutes'),
});
export type Meeting = z.infer<typeof meetingSchema>;

/** Newest first. */
export async function listMeetings(db: Reader): Promise<Meeting[]> {
  return (await heads.all(db)).reverse().map((one) => ({ ...one.body, id: one.id, ...statedBy(one) }));
}

async function previousMeeting(db: Reader): Promise<Previous | undefined> {
  const id = await selectLastId(db, meetingDocuments.kind);
  const last = id && (await memories.get(db, id));
  if (!last) return undefined;
  const { known } = last.body;
  // A finding whose subject was renamed is the one that the meeting had.
  const renamed = (await selectFormerIds(db, Object.keys(known))).map(({ id, currentId }) => [currentId, known[id]]);
  return { at: last.at, known: { ...Object.fromEntries(renamed), ...known } };
}

export async function loadAgenda(db: Reader, t: Translator): Promise<Agenda> {
  return agendaOf(await findFindings(db, {}, t), await previousMeeting(db), Date.now(), t);
}

export const seenOn = (agenda: Agenda): Previous['known'] =>
  Object.fromEntries(findingsOn(agenda).map(({ id, lastSeen }) => [id, lastSeen]));

/** Each finding once more for every decision since `previous` that a later one has replaced. */
async function replacedDecisions(
  db: Reader,
  findings: Finding[],
  previous: Previous | undefined,
): Promise<AgendaItem[]> {
  const items: AgendaItem[] = [];
  for (const finding of findings.filter((one) => isDecidedSince(one, previous)))
    for (const earlier of (await decisionDocuments.history(db, finding.id)).slice(0, -1)) {
      const then = { ...finding, decision: decided(earlier) };
      if (isDecidedSince(then, previous)) items.push({ ...then, ids: [finding.id], findings: [then] });
    }
  return items;
}

/** The agenda that a meeting had before it, with every decision made by now. `missed` counts what came since. */
export async function agendaAsSeen(
  db: Reader,
  shown: Closing['seen'],
  t: Translator,
): Promise<Pick<MeetingDocument, 'agenda' | 'known'> & { missed: number }> {
  const findings = await findFindings(db, {}, t);
  const previous = await previousMeeting(db);
  const present = agendaOf(findings, previous, Date.now(), t);
  const seen = shown ?? seenOn(present);
  const missed = findingsOn(present).filter((one) =>
    seen[one.id] ? seen[one.id] !== one.lastSeen : !isDecidedSince(one, previous),
  );
  const unseen = new Set(idsOf(missed).filter((id) => !seen[id]));
  const had = findings
    .filter(({ id }) => !unseen.has(id))
    .map((one) => ({ ...one, lastSeen: seen[one.id] ?? one.lastSeen }));
  const known = Object.fromEntries(
    had.flatMap(({ id, status, lastSeen }) => (status === 'muted' ? [] : [[id, lastSeen]])),
  );
  const agenda = agendaOf(had, previous, Date.now(), t);
  return {
    agenda: { ...agenda, decided: [...(await replacedDecisions(db, had, previous)), ...agenda.decided] },
    known: { ...previous?.known, ...known },
    missed: missed.length,
  };
}
