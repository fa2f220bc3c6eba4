import {
  standingAssessmentSchema as answer,
  assessmentChangeSchema,
  concludeAssessment,
  conclusionSchema,
  editAssessment,
  getAssessment,
} from '@/lib/register/assessments/edit';
import { endpoint } from './endpoint';

export const ASSESSMENTS = [
  endpoint('GET /activities/{id}/assessment', 'register:read', 'The impact assessment', {
    answer,
    handle: ({ store, id }) => getAssessment(store, id),
  }),
  endpoint('PATCH /activities/{id}/assessment', 'register:draft', 'Change it. That takes its conclusion back.', {
    body: assessmentChangeSchema,
    answer,
    handle: ({ store, principal, id, body }) => editAssessment(store, principal, id, body),
  }),
  endpoint('POST /activities/{id}/assessment/conclude', 'register:approve', 'Decide on it', {
    body: conclusionSchema,
    answer,
    handle: ({ store, principal, id, body, t }) => concludeAssessment(store, principal, id, body, t),
  }),
];
