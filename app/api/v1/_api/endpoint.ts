import { z } from 'zod';
import type { Store } from '@/db/store';
import type { Permission, Principal } from '@/lib/auth/permissions';
import { type Page, type PageQuery, pageOf, pageQuerySchema, pageSchema } from '@/lib/base/page';
import type { Translator } from '@/lib/language/translate';
import type { View } from '@/lib/lineage/view';

export interface Call<Query, Body> {
  /** It lists only what the caller may see. */
  store: Store;
  /** For what goes into a file. A JSON answer is redacted anyway. */
  redact: View['redact'];
  principal: Principal;
  t: Translator;
  /** Where the caller reached the app. */
  origin: string;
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

type Head = 'route' | 'permission' | 'summary';

export function endpoint<Name extends Route, Query, Body, Answer, SentQuery = never, SentBody = never>(
  route: Name,
  permission: Endpoint['permission'],
  summary: string,
  rest: Omit<Endpoint<Query, Body, Answer>, Head> & {
    query?: z.ZodType<Query, SentQuery>;
    body?: z.ZodType<Body, SentBody>;
  },
): Typed<Name, SentQuery, SentBody, Answer> {
  return { route, permission, summary, ...rest } as Typed<Name, SentQuery, SentBody, Answer>;
}

type ListQuery<Filter extends z.ZodRawShape> = z.infer<z.ZodObject<Filter>> & PageQuery;

type Source<Query, Item> =
  | { page(call: Call<Query, unknown>): Promise<Page<Item>> }
  | { all(call: Call<Query, unknown>): Promise<Item[]> | Item[] };

/** A list that pages in the database or, with `all`, one that is small enough to page in memory. */
export function listing<Name extends Route, Item, Filter extends z.ZodRawShape = Record<never, never>>(
  route: Name,
  permission: Endpoint['permission'],
  summary: string,
  source: { item: z.ZodType<Item>; filter?: Filter } & Source<ListQuery<Filter>, NoInfer<Item>>,
): Typed<Name, Partial<PageQuery> & { [Key in keyof Filter]?: z.input<Filter[Key]> }, never, Page<Item>> {
  const handle = async (call: Call<ListQuery<Filter>, unknown>): Promise<Page<Item>> =>
    'page' in source ? source.page(call) : pageOf(await source.all(call), call.query);
  const query = pageQuerySchema.extend(source.filter ?? {});
  return { route, permission, summary, query, answer: pageSchema(source.item), handle };
}

export const namedSchema = z.object({ id: z.string(), name: z.string() });

export const reinterpretedSchema = z.object({
  id: z.string(),
  rebuilding: z.boolean().describe('The stored events are still being read again'),
});

/** Stored bytes are never interpreted by the browser. */
export function fileResponse(body: Buffer | ReadableStream, type: string, name: string): Response {
  const plain = name.replace(/[^\w. -]/g, '_');
  const encoded = encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, '_');
  const headers = {
    'content-type': type,
    'content-disposition': `attachment; filename="${plain}"${plain === name ? '' : `; filename*=UTF-8''${encoded}`}`,
    'cache-control': 'no-store',
  };
  return new Response(body as BodyInit, { headers });
}
