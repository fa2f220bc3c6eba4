import { z } from 'zod';
import { METRICS_TYPE, metricsText } from '@/lib/operation/metrics';
import { ACCESS } from './access';
import { ACCOUNT } from './account';
import { ACTIVITIES } from './activities';
import { ANSWERS } from './answers';
import { ASSESSMENTS } from './assessments';
import { ATTACHMENTS } from './attachments';
import { CASES } from './cases';
import { CONNECTORS } from './connectors';
import { DELETION } from './deletion';
import { type Endpoint, endpoint, type IngestEndpoint } from './endpoint';
import { EXPLORE } from './explore';
import { EXPORTS } from './exports';
import { FINDINGS } from './findings';
import { INBOX } from './inbox';
import { INGEST, LINEAGE } from './lineage';
import { LOG } from './log';
import { NAMES } from './names';
import { NOTICES } from './notices';
import { openApiDocument } from './openapi';
import { OUTSIDE } from './outside';
import { QUESTIONNAIRES } from './questionnaires';
import { REGISTER } from './register';

/** The first match wins, so a fixed path stands before one with `{id}`. */
const FEATURES = [
  ...LINEAGE,
  ...EXPLORE,
  ...NAMES,
  ...ACTIVITIES,
  ...REGISTER,
  ...QUESTIONNAIRES,
  ...ASSESSMENTS,
  ...ATTACHMENTS,
  ...NOTICES,
  ...ANSWERS,
  ...CASES,
  ...DELETION,
  ...INBOX,
  ...FINDINGS,
  ...EXPORTS,
  ...ACCESS,
  ...ACCOUNT,
  ...LOG,
  ...CONNECTORS,
  ...OUTSIDE,
];

/** What each route takes and answers. The pages' client is typed by this. */
export type Routes = { [One in (typeof FEATURES)[number] as One['route']]: NonNullable<One['types']> };

/** Every route under /api/v1. */
export const ENDPOINTS: (Endpoint | IngestEndpoint)[] = [
  ...INGEST,
  ...FEATURES,
  endpoint('GET /metrics', 'sources:read', 'Ingest and queues, for Prometheus', {
    answer: 'text/plain',
    handle: async ({ store }) => new Response(await metricsText(store), { headers: { 'content-type': METRICS_TYPE } }),
  }),
  endpoint('GET /openapi.json', 'public', 'This description', {
    answer: z.looseObject({}),
    handle: () => openApiDocument(ENDPOINTS),
  }),
];
