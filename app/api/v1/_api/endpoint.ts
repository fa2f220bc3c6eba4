import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Permission, Principal } from '@/lib/auth/permissions';
import { type Page, type PageQuery, pageOf, pageQuerySchema, pageSchema } from '@/lib/base/page';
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

type Route = `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;

/** One route. The dispatcher checks access and parses input from this, and the OpenAPI document is made from it. */
export interface Endpoint<Query = unknown, Body = unknown, Answer = unknown> {
  route: Route;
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

/** An endpoint that keeps, for the type checker alone, what a caller sends and gets. */
type Typed<Name, Query, Body, Answer> = Endpoint & {
  route: Name;
  types?: { query: Query; body: Body; answer: Answer };
};

export function endpoint<Name extends Route, Query, Body, Answer, SentQuery = never, SentBody = never>(
  definition: Endpoint<Query, Body, Answer> & {
    route: Name;
    query?: z.ZodType<Query, SentQuery>;
    body?: z.ZodType<Body, SentBody>;
  },
): Typed<Name, SentQuery, SentBody, Answer> {
  return definition as Typed<Name, SentQuery, SentBody, Answer>;
}

type Source<Query, Item> =
  | { page(call: Call<Query, unknown>): Promise<Page<Item>> }
  | { all(call: Call<Query, unknown>): Promise<Item[]> | Item[] };

/** A list that pages in the database or, with `all`, one that is small enough to page in memory. */
export function listing<Name extends Route, Item, Filter extends z.ZodRawShape = Record<never, never>>({
  item,
  filter,
  ...rest
}: Pick<Endpoint, 'summary' | 'permission'> & {
  route: Name;
  item: z.ZodType<Item>;
  filter?: Filter;
} & Source<z.infer<z.ZodObject<Filter>> & PageQuery, NoInfer<Item>>): Typed<
  Name,
  Partial<PageQuery> & { [Key in keyof Filter]?: z.input<Filter[Key]> },
  never,
  Page<Item>
> {
  return {
    ...rest,
    query: pageQuerySchema.extend(filter ?? {}),
    answer: pageSchema(item),
    async handle(given) {
      const call = given as Call<z.infer<z.ZodObject<Filter>> & PageQuery, unknown>;
      return 'page' in rest ? rest.page(call) : pageOf(await rest.all(call), call.query);
    },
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
