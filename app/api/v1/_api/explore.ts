import { z } from 'zod';
import { pageQuerySchema, pageSchema } from '@/lib/base/page';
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
import { getDataset } from '@/lib/lineage/graph/neighbours';
import { publicationSchema, publishDataset } from '@/lib/lineage/graph/published';
import { visibleDataset } from '@/lib/lineage/visibility';
import { inMebibytes, LIMITS } from '@/lib/openlineage/limits';
import { nameSchema } from '@/lib/openlineage/naming';
import { loadRegister } from '@/lib/register/activities/load-register';
import { endpoint, fileResponse, listing } from './endpoint';

const permission = 'lineage:read';
const edit = 'lineage:edit';
const svg = (drawing: Drawing, name: string): Response =>
  fileResponse(Buffer.from(svgOf(drawing)), 'image/svg+xml', name);

export const EXPLORE = [
  endpoint({
    route: 'GET /lineage/column',
    summary: 'A column’s sources and targets, with their tags and masking',
    permission,
    query: nameSchema.extend({ column: z.string() }),
    answer: columnTraceSchema,
    handle: async ({ store, principal, query }) =>
      traceColumn(store, await visibleDataset(store, principal, query), query.column),
  }),
  endpoint({
    route: 'POST /lineage/column-tags',
    summary: 'Set one tag on many columns',
    permission: edit,
    body: taggingSchema,
    answer: z.object({ tagged: z.int() }),
    handle: ({ store, principal, body }) => tagColumns(store, principal, body),
  }),
  listing({
    route: 'GET /lineage/edge',
    summary: 'What ran between two datasets, by their ids, and why',
    permission,
    filter: { from: z.string(), to: z.string(), asOf: asOfSchema.optional() },
    item: edgeDetailSchema,
    all: ({ store, query }) => describeEdge(store, query.from, query.to, query.asOf),
  }),
  listing({
    route: 'GET /datasets/{id}/failing-steps',
    summary: 'Where upstream the checks began to fail',
    permission,
    item: failingStepSchema,
    all: async ({ store, principal, id }) => traceFailure(store, (await getDataset(store, principal, id)).id),
  }),
  endpoint({
    route: 'GET /datasets/{id}/accesses',
    summary: 'Who and what read or wrote it, newest first',
    permission,
    query: pageQuerySchema,
    answer: pageSchema(accessSchema),
    handle: async ({ store, principal, id, query }) =>
      listAccesses(store, (await getDataset(store, principal, id)).id, query),
  }),
  listing({
    route: 'GET /datasets/{id}/copies',
    summary: 'Every copy that an erasure has to reach',
    permission,
    filter: { since: momentSchema.optional() },
    item: copySchema,
    all: async ({ store, principal, id, query }) =>
      traceCopies(
        store,
        (await getDataset(store, principal, id)).id,
        query.since ? Date.parse(query.since) : undefined,
      ),
  }),
  endpoint({
    route: 'PUT /datasets/{id}/sources',
    summary: 'Declare the only sources that may feed it',
    permission: edit,
    body: publicationSchema,
    answer: publicationSchema,
    handle: async ({ store, principal, id, body }) =>
      publishDataset(store, principal, await getDataset(store, principal, id), body),
  }),
  endpoint({
    route: 'POST /lineage/preview',
    summary: 'What events or a dbt manifest would change. Nothing is stored.',
    permission: 'lineage:preview',
    body: proposedSchema,
    bodyLimitMib: inMebibytes(LIMITS.requestBytes),
    answer: previewSchema,
    handle: ({ store, body, t }) => previewChanges(store, body, t),
  }),
  endpoint({
    route: 'POST /lineage/checks',
    summary: 'Check assertions about the lineage',
    permission,
    body: assertionsSchema,
    answer: verdictsSchema,
    handle: ({ store, body }) => checkAssertions(store, body),
  }),
  endpoint({
    route: 'GET /lineage/diff',
    summary: 'What differs between two environments or dates',
    permission,
    query: diffQuerySchema,
    answer: diffSchema,
    handle: ({ store, principal, query }) => diffLineage(store, principal, query),
  }),
  endpoint({
    route: 'GET /lineage/graph.svg',
    summary: 'A view of the graph page, as a picture',
    permission,
    query: viewSchema,
    answer: 'image/svg+xml',
    handle: async ({ store, principal, query, t }) => svg(await drawGraph(store, principal, query, t), 'lineage.svg'),
  }),
  endpoint({
    route: 'GET /register/map.svg',
    summary: 'The data map, as a picture',
    permission: 'register:read',
    query: mapFilterSchema,
    answer: 'image/svg+xml',
    handle: async ({ store, query, t }) => svg(drawDataMap(await loadRegister(store), query, t), 'data-map.svg'),
  }),
];
