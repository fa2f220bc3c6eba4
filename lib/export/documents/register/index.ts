import { byId } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { momentMs } from '@/lib/base/time';
import { loadActivity } from '@/lib/register/activities/load-register';
import { listEntities } from '@/lib/register/catalogues/context';
import type { DocumentKind } from '../kind';

export const register: DocumentKind = {
  formats: ['pdf', 'xlsx', 'json'],
  async check(db, { activityId, entityId, asOf, edition }) {
    const moment = asOf ? momentMs(asOf) : undefined;
    if (activityId && entityId) throw new HttpError(400, 'refusal.export-both');
    if (entityId) return found(byId(await listEntities(db, moment)).get(entityId), 'notFound.entity').name;
    if (!activityId) return null;
    const { activity } = await loadActivity(db, activityId, moment);
    if (edition === 'authority' && (!activity.approved || activity.status === 'retired'))
      throw new HttpError(409, 'refusal.never-approved');
    return activity.name;
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
