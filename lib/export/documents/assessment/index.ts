import { HttpError } from '@/lib/base/http-error';
import { momentMs } from '@/lib/base/time';
import { loadActivity } from '@/lib/register/activities/load-register';
import type { DocumentKind } from '../kind';

export const assessment: DocumentKind = {
  formats: ['pdf', 'json'],
  async check(db, { activityId, asOf }) {
    if (!activityId) throw new HttpError(400, 'refusal.missing', { field: 'activityId' });
    return (await loadActivity(db, activityId, asOf ? momentMs(asOf) : undefined)).activity.name;
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
