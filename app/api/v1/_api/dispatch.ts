import { readerLanguage } from '@/app/_session/language';
import { signedInPerson } from '@/app/_session/next-auth';
import type { Store } from '@/db/store';
import { type Authentication, authenticateKey, noteDenial } from '@/lib/auth/keys';
import type { Principal } from '@/lib/auth/permissions';
import { HttpError } from '@/lib/base/http-error';
import { currentStore } from '@/lib/base/installation';
import { jsonResponse, type PlainResponse, problemResponse } from '@/lib/base/problem';
import { readBody, type Upload } from '@/lib/base/read-body';
import { type Receive, receiver } from '@/lib/ingest/receive';
import type { Language } from '@/lib/language/languages';
import { translators } from '@/lib/language/translate';
import type { Endpoint } from './endpoint';
import { findRoute } from './find-route';
import { invoke } from './invoke';

const BODY_LIMIT_MIB = 4;

const NOBODY: Principal = { id: '', name: '', roles: [], namespaces: null };

let receive: Receive | undefined;

/** A browser sends its cookie with a request that another site started, and says so in these headers. */
function isCrossSite({ headers }: Request): boolean {
  const site = headers.get('sec-fetch-site');
  const origin = headers.get('origin');
  if (site) return site !== 'same-origin';
  return (
    origin !== null && origin.replace(/^https?:\/\//, '') !== (headers.get('x-forwarded-host') ?? headers.get('host'))
  );
}

function originOf({ headers }: Request): string {
  const first = (name: string): string | undefined => headers.get(name)?.split(',')[0]?.trim();
  return `${first('x-forwarded-proto') ?? 'http'}://${first('x-forwarded-host') ?? first('host')}`;
}

async function authenticate(store: Store, request: Request): Promise<Authentication> {
  const authorization = request.headers.get('authorization');
  const person = /^Bearer/i.test(authorization ?? '') ? null : await signedInPerson();
  if (!person) return authenticateKey(store, authorization);
  return request.method !== 'GET' && isCrossSite(request)
    ? { refusal: new HttpError(403, 'refusal.cross-site') }
    : { principal: person };
}

async function readJson(upload: Upload, { bodyLimitMib = BODY_LIMIT_MIB }: Endpoint): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(upload, bodyLimitMib * 2 ** 20));
  try {
    return JSON.parse(text || '{}');
  } catch (error) {
    throw new HttpError(400, 'refusal.json', { cause: (error as Error).message });
  }
}

async function answer(request: Request, language: Language): Promise<PlainResponse | Response> {
  const url = new URL(request.url);
  const { endpoint, params } = findRoute(request.method, url.pathname);
  const store = currentStore();
  const upload: Upload = {
    header: (name) => request.headers.get(name),
    body: request.body?.values({ preventCancel: true }) ?? [],
  };
  const authentication = endpoint.permission === 'public' ? { principal: NOBODY } : await authenticate(store, request);
  noteDenial(authentication, endpoint.permission, {
    what: endpoint.route,
    from: request.headers.get('x-forwarded-for'),
  });
  if ('ingest' in endpoint) {
    receive ??= receiver(store);
    return receive(endpoint.ingest, authentication, upload);
  }
  if ('refusal' in authentication) throw authentication.refusal;
  const { principal } = authentication;
  const result = await invoke(
    endpoint,
    { store, principal, t: translators[language], params, origin: originOf(request) },
    url,
    () => readJson(upload, endpoint),
  );
  return result instanceof Response ? result : jsonResponse(endpoint.status ?? 200, result);
}

export async function dispatch(request: Request): Promise<Response> {
  const language = await readerLanguage();
  const result = await answer(request, language).catch((error) => problemResponse(error, language));
  if (result instanceof Response) return result;
  // Whoever opens a download link has no account, and no use for JSON.
  const isVisit = request.headers.get('accept')?.startsWith('text/html') && request.url.includes('/api/v1/shared/');
  if (isVisit && [403, 404, 410].includes(result.status))
    return new Response(null, { status: 303, headers: { location: '/link-ended' } });
  return new Response(result.body, result);
}
