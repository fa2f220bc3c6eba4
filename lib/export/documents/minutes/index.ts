import { found, HttpError } from '@/lib/base/http-error';
import { meetingDocuments } from '@/lib/findings/meetings/meetings';
import type { DocumentKind } from '../kind';

export const minutes: DocumentKind = {
  isAskedFor: ({ meetingId }) => Boolean(meetingId),
  async check(db, { meetingId, format }) {
    if (format !== 'pdf')
      throw new HttpError(400, 'refusal.choice', { field: 'format', value: format, allowed: 'pdf' });
    found(await meetingDocuments.get(db, meetingId ?? ''), 'notFound.meeting');
    return null;
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
