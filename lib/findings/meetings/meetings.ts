import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { collection } from '@/lib/evidence/documents';
import { LANGUAGES } from '@/lib/language/languages';
import type { Translator } from '@/lib/language/translate';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { statedBy } from '@/lib/register/catalogues/context';
import { findFindings } from '../findings';
import { type Agenda, agendaOf, agendaSchema, type Previous } from './agenda';

export const closingSchema = z.strictObject({
  attendees: z.array(z.string().trim().min(1).max(200)).min(1).max(200),
  notes: z.string().trim().max(30_000).nullish(),
  language: z.enum(LANGUAGES).default('en').describe('Of the minutes'),
});
export type Closing = z.infer<typeof closingSchema>;

/** Written once, with its own copy of the agenda, so that the minutes never change. */
const storedMeetingSchema = closingSchema.extend({
  agenda: agendaSchema.transform(withoutSecretsIn),
  known: z.record(z.string(), z.string()),
  exportId: z.string(),
});
export type MeetingDocument = z.infer<typeof storedMeetingSchema>;

export const meetingDocuments = collection('meeting', storedMeetingSchema);

export const meetingSchema = closingSchema.extend({
  id: z.string(),
  by: z.string(),
  at: z.string(),
  exportId: z.string().describe('The signed minutes'),
});
export type Meeting = z.infer<typeof meetingSchema>;

/** Newest first. */
export async function listMeetings(db: Reader): Promise<Meeting[]> {
  return (await meetingDocuments.all(db)).reverse().map((one) => {
    const { agenda, known, ...meeting } = one.body;
    return { ...meeting, id: one.id, ...statedBy(one) };
  });
}

export async function loadAgenda(store: Store, t: Translator): Promise<{ agenda: Agenda; known: Previous['known'] }> {
  const findings = await findFindings(store, {}, t);
  const last = (await meetingDocuments.all(store)).at(-1);
  const shown = findings.filter(({ status }) => status !== 'muted');
  return {
    agenda: agendaOf(findings, last && { at: last.at, known: last.body.known }, Date.now(), t),
    known: Object.fromEntries(shown.map(({ id, lastSeen }) => [id, lastSeen])),
  };
}
