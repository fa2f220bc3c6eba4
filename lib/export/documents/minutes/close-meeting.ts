import { logSize } from '@/db/queries/log';
import type { Store } from '@/db/store';
import { byId, required, sameJson } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import {
  agendaAsSeen,
  type Closing,
  listMeetings,
  type Meeting,
  meetingDocuments,
} from '@/lib/findings/meetings/meetings';
import { type Translator, translators } from '@/lib/language/translate';
import { project } from '@/lib/projections/projector';
import { queueExport } from '../../exports';

const RETRY_MS = 10 * 60_000;

function repeats(last: Meeting, actor: Actor, closing: Closing): boolean {
  const said = ({ attendees, notes, language }: Closing): unknown => [attendees, notes ?? null, language];
  return last.by === actor.name && Date.parse(last.at) > Date.now() - RETRY_MS && sameJson(said(last), said(closing));
}

/** Records the meeting and queues its signed minutes, together or not at all. A repeated request gets the same meeting. */
export function closeMeeting(
  store: Store,
  actor: Actor,
  { since, seen, ...closing }: Closing,
  t: Translator,
): Promise<Meeting & { notice: string | null }> {
  return store.transaction(async (tx) => {
    // A decision of a moment ago would otherwise be in neither these minutes nor the next.
    await project(tx, (await logSize(tx)) - 1);
    const db = { ...tx, visibility: store.visibility };
    const { missed, ...standing } = await agendaAsSeen(db, seen, translators[closing.language]);
    const [last] = await listMeetings(tx);
    if (last && since !== last.at) {
      if (repeats(last, actor, closing) && standing.agenda.decided.length === 0) return { ...last, notice: null };
      if (since !== undefined) throw new HttpError(409, 'refusal.meeting-closed', { by: last.by, at: t.time(last.at) });
    }
    const meetingId = randomId();
    const request = { format: 'pdf', language: closing.language, edition: 'full', meetingId } as const;
    const { id: exportId } = await queueExport(tx, actor, request, null);
    const changes = [meetingDocuments.change(meetingId, { ...closing, ...standing, exportId })];
    await recordAct(tx, actor, { action: 'meeting.close', changes });
    const meeting = required(byId(await listMeetings(tx)).get(meetingId), 'meeting');
    return { ...meeting, notice: missed > 0 ? t('meeting.missed', { count: missed }) : null };
  });
}
