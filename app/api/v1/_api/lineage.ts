import { Readable } from 'node:stream';
import { z } from 'zod';
import { byId } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { pageQuerySchema, pageSchema } from '@/lib/base/page';
import { listConnectors } from '@/lib/connectors/connectors';
import { eventSchema, exportEvents, getEvent, listEvents, rawEvent, storedEvent } from '@/lib/evidence/read-events';
import { batchAnswerSchema, receiptSchema } from '@/lib/ingest/receipt';
import { listSources, sourceSchema } from '@/lib/ingest/sources';
import { datasetSchema, listDatasets } from '@/lib/lineage/datasets';
import { graphQuerySchema, graphSchema, queryGraph } from '@/lib/lineage/graph/graph';
import { RUN_STATES } from '@/lib/lineage/run-facts';
import { listRuns, runSchema } from '@/lib/lineage/runs';
import { touchesHidden } from '@/lib/lineage/visibility';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { jobSchema, listJobs } from '@/lib/register/assignment/jobs';
import { endpoint, fileResponse, type IngestEndpoint, listing } from './endpoint';

const event = z.looseObject({ eventTime: z.string() }).describe('An OpenLineage RunEvent, JobEvent or DatasetEvent');
const text = z.string().optional();
const byName = pageQuerySchema.extend({ q: text, namespace: text, environment: text });
const permission = 'lineage:read';

export const INGEST: IngestEndpoint[] = [
  {
    route: 'POST /lineage',
    summary: 'Store one event. A repeat answers 200.',
    permission: 'events:send',
    body: event,
    answer: receiptSchema,
    status: 201,
    ingest: 'event',
  },
  {
    route: 'POST /lineage/batch',
    summary: 'Store up to 10,000 events',
    permission: 'events:send',
    body: z.array(event),
    answer: batchAnswerSchema,
    ingest: 'batch',
  },
];

export const LINEAGE = [
  endpoint('GET /events', permission, 'Events, in the order stored', {
    query: pageQuerySchema.extend({ runId: text }),
    answer: pageSchema(eventSchema),
    handle: ({ store, query }) => listEvents(store, query),
  }),
  endpoint('GET /events/export', 'events:raw', 'Every event, fit for `nachweis import`', {
    query: z.object({ environment: text }),
    answer: 'application/x-ndjson',
    async handle({ store, principal, query }) {
      if (principal.hiddenNamespaces?.length) throw new HttpError(403, 'refusal.veiled');
      const lines = Readable.from(exportEvents(store, otherEnvironment(query.environment)), { objectMode: false });
      return fileResponse(Readable.toWeb(lines) as ReadableStream, 'application/x-ndjson', 'events.ndjson');
    },
  }),
  endpoint('GET /events/{id}', permission, 'One event', {
    answer: eventSchema,
    handle: ({ store, id }) => getEvent(store, id),
  }),
  endpoint('GET /events/{id}/raw', 'events:raw', 'The bytes that were sent', {
    answer: 'application/json',
    async handle({ store, redact, id }) {
      const bytes = await rawEvent(store, id);
      const namesHidden = (await redact(bytes.toString())) !== bytes.toString();
      if (namesHidden || (await touchesHidden(store, await storedEvent(store, id))))
        throw new HttpError(403, 'refusal.veiled');
      return fileResponse(bytes, 'application/json', 'event.json');
    },
  }),
  endpoint('GET /jobs', permission, 'Jobs, and where each belongs', {
    query: byName,
    answer: pageSchema(jobSchema),
    handle: ({ store, query }) => listJobs(store, query),
  }),
  endpoint('GET /runs', permission, 'Runs, newest first', {
    query: pageQuerySchema.extend({
      runId: text,
      jobId: text,
      environment: text,
      state: z.enum(RUN_STATES).optional(),
    }),
    answer: pageSchema(runSchema),
    handle: ({ store, query }) => listRuns(store, query),
  }),
  endpoint('GET /datasets', permission, 'Datasets', {
    query: byName,
    answer: pageSchema(datasetSchema),
    handle: ({ store, query }) => listDatasets(store, query),
  }),
  endpoint('GET /lineage/graph', permission, 'What feeds a dataset or column, or is fed by it', {
    query: graphQuerySchema,
    answer: graphSchema,
    handle: ({ store, query }) => queryGraph(store, query),
  }),
  listing('GET /sources', 'sources:read', 'What each sender delivered, with warnings and refusals', {
    item: sourceSchema,
    all: async ({ store, t }) => listSources(store, t, byId(await listConnectors(store))),
  }),
];
