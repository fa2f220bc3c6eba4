import { Readable } from 'node:stream';
import { z } from 'zod';
import { pageQuerySchema, pageSchema } from '@/lib/base/page';
import { eventSchema, exportEvents, getEvent, listEvents, rawEvent } from '@/lib/evidence/read-events';
import { batchAnswerSchema, receiptSchema } from '@/lib/ingest/receipt';
import { listSources, sourceSchema } from '@/lib/ingest/sources';
import { datasetSchema, listDatasets } from '@/lib/lineage/datasets';
import { graphQuerySchema, graphSchema, queryGraph } from '@/lib/lineage/graph';
import { RUN_STATES } from '@/lib/lineage/run-facts';
import { listRuns, runSchema } from '@/lib/lineage/runs';
import { jobSchema, listJobs } from '@/lib/register/jobs';
import { endpoint, fileResponse, type IngestEndpoint, listing } from './endpoint';

const event = z.looseObject({ eventTime: z.string() }).describe('An OpenLineage RunEvent, JobEvent or DatasetEvent');
const text = z.string().optional();
const byName = pageQuerySchema.extend({ q: text, namespace: text });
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
  endpoint({
    route: 'GET /events',
    summary: 'Events, in the order stored',
    permission,
    query: pageQuerySchema.extend({ runId: text }),
    answer: pageSchema(eventSchema),
    handle: ({ store, query }) => listEvents(store, query),
  }),
  endpoint({
    route: 'GET /events/export',
    summary: 'Every event, fit for `nachweis import`',
    permission: 'events:raw',
    answer: 'application/x-ndjson',
    handle: async ({ store }) =>
      fileResponse(
        Readable.toWeb(Readable.from(exportEvents(store), { objectMode: false })) as ReadableStream,
        'application/x-ndjson',
        'events.ndjson',
      ),
  }),
  endpoint({
    route: 'GET /events/{id}',
    summary: 'One event',
    permission,
    answer: eventSchema,
    handle: ({ store, id }) => getEvent(store, id),
  }),
  endpoint({
    route: 'GET /events/{id}/raw',
    summary: 'The bytes that were sent',
    permission: 'events:raw',
    answer: 'application/json',
    handle: async ({ store, id }) => fileResponse(await rawEvent(store, id), 'application/json', 'event.json'),
  }),
  endpoint({
    route: 'GET /jobs',
    summary: 'Jobs, and where each belongs',
    permission,
    query: byName,
    answer: pageSchema(jobSchema),
    handle: ({ store, query }) => listJobs(store, query),
  }),
  endpoint({
    route: 'GET /runs',
    summary: 'Runs, newest first',
    permission,
    query: pageQuerySchema.extend({ runId: text, jobId: text, state: z.enum(RUN_STATES).optional() }),
    answer: pageSchema(runSchema),
    handle: ({ store, query }) => listRuns(store, query),
  }),
  endpoint({
    route: 'GET /datasets',
    summary: 'Datasets',
    permission,
    query: byName,
    answer: pageSchema(datasetSchema),
    handle: ({ store, query }) => listDatasets(store, query),
  }),
  endpoint({
    route: 'GET /lineage/graph',
    summary: 'What feeds a dataset or column, or is fed by it',
    permission,
    query: graphQuerySchema,
    answer: graphSchema,
    handle: ({ store, query }) => queryGraph(store, query),
  }),
  listing({
    route: 'GET /sources',
    summary: 'What each sender delivered, with warnings and refusals',
    permission: 'sources:read',
    item: sourceSchema,
    all: ({ store, t }) => listSources(store, t),
  }),
];
