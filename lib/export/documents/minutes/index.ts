import { found } from '@/lib/base/http-error';
import { meetingDocuments } from '@/lib/findings/meetings/meetings';
import type { DocumentKind } from '../kind';

export const minutes: DocumentKind = {
  formats: ['pdf'],
  async check(db, { meetingId }) {
    found(await meetingDocuments.get(db, meetingId ?? ''), 'notFound.meeting');
    return null;
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
