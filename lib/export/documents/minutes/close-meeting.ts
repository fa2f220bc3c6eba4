import type { Store } from '@/db/store';
import { byId, required } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import {
  type Closing,
  listMeetings,
  loadAgenda,
  type Meeting,
  meetingDocuments,
} from '@/lib/findings/meetings/meetings';
import { translators } from '@/lib/language/translate';
import { queueExport } from '../../exports';

/** Records the meeting and queues its signed minutes, together or not at all. */
export async function closeMeeting(store: Store, actor: Actor, closing: Closing): Promise<Meeting> {
  const meetingId = randomId();
  const standing = await loadAgenda(store, translators[closing.language]);
  return store.transaction(async (tx) => {
    const request = { format: 'pdf', language: closing.language, edition: 'full', meetingId } as const;
    const { id: exportId } = await queueExport(tx, actor, request, null);
    const changes = [meetingDocuments.change(meetingId, { ...closing, ...standing, exportId })];
    await recordAct(tx, actor, { action: 'meeting.close', changes });
    return required(byId(await listMeetings(tx)).get(meetingId), 'meeting');
  });
}
