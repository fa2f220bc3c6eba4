import type { Reader } from '@/db/store';
import { found } from '@/lib/base/http-error';
import { type MeetingDocument, meetingDocuments } from '@/lib/findings/meetings/meetings';
import { listEntities, statedBy } from '@/lib/register/catalogues/context';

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
