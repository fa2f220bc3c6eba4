import type { Routes } from '@/app/api/v1/_api/endpoints';

/** A method and a path under /api/v1, such as "DELETE /keys/{id}". */
export type Route = keyof Routes;
export type BodyOf<Name extends Route> = Routes[Name]['body'];
export type AnswerOf<Name extends Route> = Routes[Name]['answer'];

export type Target<Name extends Route> = { route: Name } & ([Name] extends [`${string}{id}${string}`]
  ? { id: string }
  : { id?: never });

export type Call<Name extends Route> = Target<Name> & { query?: Routes[Name]['query'] } & ([BodyOf<Name>] extends [
    never,
  ]
    ? { body?: never }
    : { body: NoInfer<BodyOf<Name>> });

/** What a form puts together from what was typed. Its field names are checked, and the route checks their values. */
export interface FormCall {
  route: Route;
  id?: string;
  query?: object;
  body?: unknown;
}

export class Problem extends Error {
  readonly code: string;
  readonly errors: { field: string; detail: string }[];

  constructor({ detail, code = '', errors = [] }: { detail: string } & Partial<Pick<Problem, 'code' | 'errors'>>) {
    super(detail);
    this.code = code;
    this.errors = errors;
  }
}

export async function submitForm<Name extends Route>({
  route,
  id = '',
  query,
  body,
}: FormCall & { route: Name }): Promise<AnswerOf<Name>> {
  const [method, path] = route.replace('{id}', encodeURIComponent(id)).split(' ');
  const search = query ? `?${new URLSearchParams(Object.entries(query))}` : '';
  const response = await fetch(`/api/v1${path}${search}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Problem(answer);
  return answer;
}

export function callApi<Name extends Route>(call: Call<Name>): Promise<AnswerOf<Name>> {
  return submitForm(call as FormCall & { route: Name });
}
