import type { Store } from '@/db/store';
import type { Principal } from '@/lib/auth/permissions';
import { authorize } from '@/lib/auth/permissions';
import { parseInput } from '@/lib/base/http-error';
import { translators } from '@/lib/language/translate';
import { viewOf } from '@/lib/lineage/view';
import { behindGate, isGated } from '@/lib/projections/gate';
import type { Call, Endpoint } from './endpoint';
import { findRoute } from './find-route';

type Caller = Pick<Call<unknown, unknown>, 'store' | 'principal' | 't' | 'params' | 'origin'>;

/** Checks access, parses the input, calls the handler, and redacts its answer. The body is read only once access is granted. */
export async function invoke(endpoint: Endpoint, caller: Caller, url: URL, readBody: () => unknown): Promise<unknown> {
  if (endpoint.permission !== 'public') authorize(caller.principal, endpoint.permission);
  const query =
    endpoint.query &&
    parseInput(endpoint.query, Object.fromEntries([...url.searchParams].filter(([, value]) => value !== '')));
  const body = endpoint.body && parseInput(endpoint.body, await readBody());
  const handle = async (gated: Store): Promise<unknown> => {
    const { store, redact, admit } = await viewOf(gated, caller.principal);
    await admit(body);
    const result = await endpoint.handle({ ...caller, store, redact, id: caller.params.id ?? '', query, body });
    return result instanceof Response ? result : redact(result);
  };
  return isGated(endpoint.permission) ? behindGate(caller.store, handle) : handle(caller.store);
}

/** A route such as "GET /jobs?q=x", without HTTP. */
export async function callDirectly(
  store: Store,
  principal: Principal,
  route: string,
  body: unknown,
): Promise<{ endpoint: Endpoint; result: unknown }> {
  const [method = '', path] = route.split(/ (.*)/s);
  const url = new URL(`http://localhost/api/v1${path}`);
  const { endpoint, params } = findRoute(method, url.pathname);
  if ('ingest' in endpoint) throw new Error('events go through the receiver');
  return {
    endpoint,
    result: await invoke(
      endpoint,
      { store, principal, t: translators.en, params, origin: url.origin },
      url,
      () => body,
    ),
  };
}
