import { HttpError } from '@/lib/base/http-error';
import type { DocumentKind } from '../kind';

export const yearReport: DocumentKind = {
  formats: ['pdf', 'json'],
  async check(_, { year, asOf, activityId, entityId }) {
    if (!year) throw new HttpError(400, 'refusal.missing', { field: 'year' });
    if (year > new Date().getUTCFullYear() || asOf || activityId || entityId) throw new HttpError(400, 'refusal.year');
    return String(year);
  },
  renderer: () => import(/* turbopackIgnore: true */ './render'),
};
