import type { Reader, Store } from '@/db/store';
import { byId, required } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found } from '@/lib/base/refusal';
import type { Actor } from '@/lib/evidence/acts';
import { recordAct } from '@/lib/evidence/acts';
import type { Closing, Meeting, MeetingDocument } from '@/lib/findings/meetings';
import { listMeetings, loadAgenda, meetingDocuments } from '@/lib/findings/meetings';
import { translators } from '@/lib/language/translate';
import { listEntities, statedBy } from '@/lib/register/context';
import { queueExport } from './exports';

/** Records the meeting and queues its signed minutes, together or not at all. */
export async function closeMeeting(store: Store, actor: Actor, closing: Closing): Promise<Meeting> {
  const [meetingId, standing] = [randomId(), await loadAgenda(store, translators[closing.language])];
  return store.transaction(async (tx) => {
    const { id: exportId } = await queueExport(
      tx,
      actor,
      { format: 'pdf', language: closing.language, edition: 'full', meetingId },
      null,
    );
    await recordAct(tx, actor, {
      action: 'meeting.close',
      changes: [meetingDocuments.change(meetingId, { ...closing, ...standing, exportId })],
    });
    return required(byId(await listMeetings(tx)).get(meetingId), 'meeting');
  });
}

/** As JSON it is a stored format: add to it, never change it. */
export interface MinutesDocument extends Omit<MeetingDocument, 'known'> {
  format: 'nachweis-minutes';
  formatVersion: 1;
  organisation: string;
  by: string;
  at: string;
}

export async function buildMinutes(db: Reader, meetingId: string, exportId: string): Promise<MinutesDocument> {
  const meeting = found(await meetingDocuments.get(db, meetingId), 'notFound.meeting');
  const { known, ...body } = meeting.body;
  const organisation = (await listEntities(db, meeting.at))[0]?.name ?? '';
  return { format: 'nachweis-minutes', formatVersion: 1, ...body, exportId, organisation, ...statedBy(meeting) };
}
