import { z } from 'zod';
import { asOfSchema, momentSchema } from '@/lib/base/time';
import { previewSchema } from '@/lib/connectors/preview/answer';
import { previewChanges, proposedSchema } from '@/lib/connectors/preview/preview';
import { assertionsSchema, checkAssertions, verdictsSchema } from '@/lib/explore/assertions';
import { columnTraceSchema, traceColumn } from '@/lib/explore/column-trace';
import { drawDataMap, mapFilterSchema } from '@/lib/explore/data-map';
import { diffLineage, diffQuerySchema, diffSchema } from '@/lib/explore/diff';
import type { Drawing } from '@/lib/explore/drawing';
import { describeEdge, edgeDetailSchema } from '@/lib/explore/edge-detail';
import { drawGraph } from '@/lib/explore/graph-drawing';
import { svgOf } from '@/lib/explore/svg';
import {
  accessSchema,
  copySchema,
  failingStepSchema,
  listAccesses,
  traceCopies,
  traceFailure,
} from '@/lib/explore/traces';
import { viewSchema } from '@/lib/explore/view';
import { tagColumns, taggingSchema } from '@/lib/lineage/column-tags';
import { findDataset } from '@/lib/lineage/datasets';
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { publicationSchema, publishDataset } from '@/lib/lineage/graph/published';
import { inMebibytes, LIMITS } from '@/lib/openlineage/limits';
import { nameSchema } from '@/lib/openlineage/naming';
import { loadOutlines } from '@/lib/register/activities/outline';
import { endpoint, fileResponse, listing } from './endpoint';

const permission = 'lineage:read';
const edit = 'lineage:edit';
const svg = (drawing: Drawing, name: string): Response =>
  fileResponse(Buffer.from(svgOf(drawing)), 'image/svg+xml', name);

export const EXPLORE = [
  endpoint('GET /lineage/column', permission, 'A column’s sources and targets, with their tags and masking', {
    query: nameSchema.extend({ column: z.string() }),
    answer: columnTraceSchema,
    handle: async ({ store, query }) => traceColumn(store, await findDataset(store, query), query.column),
  }),
  endpoint('POST /lineage/column-tags', edit, 'Set one tag on many columns', {
    body: taggingSchema,
    answer: z.object({ tagged: z.int() }),
    handle: ({ store, principal, body }) => tagColumns(store, principal, body),
  }),
  listing('GET /lineage/edge', permission, 'What ran between two datasets, by their ids, and why', {
    filter: { from: z.string(), to: z.string(), asOf: asOfSchema.optional() },
    item: edgeDetailSchema,
    all: ({ store, query }) => describeEdge(store, query.from, query.to, query.asOf),
  }),
  listing('GET /datasets/{id}/failing-steps', permission, 'Where upstream the checks began to fail', {
    item: failingStepSchema,
    all: async ({ store, id }) => traceFailure(store, (await getDataset(store, id)).id),
  }),
  listing('GET /datasets/{id}/accesses', permission, 'Who and what read or wrote it, newest first', {
    item: accessSchema,
    page: async ({ store, id, query }) => listAccesses(store, (await getDataset(store, id)).id, query),
  }),
  listing('GET /datasets/{id}/copies', permission, 'Every copy that an erasure has to reach', {
    filter: { since: momentSchema.optional() },
    item: copySchema,
    all: async ({ store, id, query }) =>
      traceCopies(store, (await getDataset(store, id)).id, query.since ? Date.parse(query.since) : undefined),
  }),
  endpoint('PUT /datasets/{id}/sources', edit, 'Declare the only sources that may feed it', {
    body: publicationSchema,
    answer: publicationSchema,
    handle: async ({ store, principal, id, body }) =>
      publishDataset(store, principal, await getDataset(store, id), body),
  }),
  endpoint(
    'POST /lineage/preview',
    'lineage:preview',
    'What events or a dbt manifest would change. Nothing is stored.',
    {
      body: proposedSchema,
      bodyLimitMib: inMebibytes(LIMITS.requestBytes),
      answer: previewSchema,
      handle: ({ store, body, t }) => previewChanges(store, body, t),
    },
  ),
  endpoint('POST /lineage/checks', permission, 'Check assertions about the lineage', {
    body: assertionsSchema,
    answer: verdictsSchema,
    handle: ({ store, body }) => checkAssertions(store, body),
  }),
  endpoint('GET /lineage/diff', permission, 'What differs between two environments or dates', {
    query: diffQuerySchema,
    answer: diffSchema,
    handle: ({ store, query }) => diffLineage(store, query),
  }),
  endpoint('GET /lineage/graph.svg', permission, 'A view of the graph page, as a picture', {
    query: viewSchema,
    answer: 'image/svg+xml',
    handle: async ({ store, query, t }) => svg(await drawGraph(store, query, t), 'lineage.svg'),
  }),
  endpoint('GET /register/map.svg', 'register:read', 'The data map, as a picture', {
    query: mapFilterSchema,
    answer: 'image/svg+xml',
    handle: async ({ store, redact, query, t }) =>
      svg(drawDataMap(await redact(await loadOutlines(store)), query, t), 'data-map.svg'),
  }),
];
