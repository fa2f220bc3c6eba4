import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Permission, Principal } from '@/lib/auth/permissions';
import { type PageQuery, pageOf, pageQuerySchema, pageSchema } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';

export interface Call<Query, Body> {
  store: Store;
  principal: Principal;
  t: Translator;
  /** The path's `{id}`. */
  id: string;
  params: Record<string, string>;
  query: Query;
  body: Body;
}

/** One route. The dispatcher checks access and parses input from this, and the OpenAPI document is made from it. */
export interface Endpoint<Query = unknown, Body = unknown, Answer = unknown> {
  route: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;
  summary: string;
  permission: Permission | 'public';
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  bodyLimitMib?: number;
  /** A schema, or the media type of a file. */
  answer: z.ZodType<Answer> | string;
  status?: 201 | 202;
  handle(call: Call<Query, Body>): Promise<NoInfer<Answer> | Response> | NoInfer<Answer>;
}

/** The two lineage routes have a handler of their own, which `serve` also calls ahead of Next. */
export type IngestEndpoint = Omit<Endpoint, 'handle'> & { ingest: 'event' | 'batch' };

export function endpoint<Query, Body, Answer>(definition: Endpoint<Query, Body, Answer>): Endpoint {
  return definition as Endpoint;
}

/** A list that is small enough to page in memory. */
export function listing<Item, Filter extends z.ZodRawShape = Record<never, never>>({
  item,
  filter,
  all,
  ...rest
}: Pick<Endpoint, 'route' | 'summary' | 'permission'> & {
  item: z.ZodType<Item>;
  filter?: Filter;
  all(call: Call<z.infer<z.ZodObject<Filter>>, unknown>): Promise<NoInfer<Item>[]> | NoInfer<Item>[];
}): Endpoint {
  return {
    ...rest,
    query: pageQuerySchema.extend(filter ?? {}),
    answer: pageSchema(item),
    handle: async (call) => pageOf(await all(call as Parameters<typeof all>[0]), call.query as PageQuery),
  };
}

export const namedSchema = z.object({ id: z.string(), name: z.string() });

export const reinterpretedSchema = z.object({
  id: z.string(),
  rebuilding: z.boolean().describe('The stored events are still being read again'),
});

/** Stored bytes are never interpreted by the browser. */
export function fileResponse(body: Buffer | ReadableStream, type: string, name: string): Response {
  const headers = {
    'content-type': type,
    'content-disposition': `attachment; filename="${name}"`,
    'cache-control': 'no-store',
  };
  return new Response(body as BodyInit, { headers });
}
