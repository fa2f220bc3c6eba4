import { pluck } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import type { Endpoint, IngestEndpoint } from './endpoint';
import { ENDPOINTS } from './endpoints';

const ROUTES = ENDPOINTS.map((endpoint) => {
  const [method, path = ''] = endpoint.route.split(' ');
  return {
    endpoint,
    method,
    pattern: new RegExp(`^/api/v1${path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}/?$`),
  };
});

export function findRoute(
  verb: string,
  path: string,
): { endpoint: Endpoint | IngestEndpoint; params: Record<string, string> } {
  const matching = ROUTES.filter(({ pattern }) => pattern.test(path));
  const route = matching.find(({ method }) => method === verb);
  if (matching.length === 0) throw new HttpError(404, 'notFound.route');
  if (!route)
    throw new HttpError(405, 'refusal.method', {
      allowed: [...new Set(pluck(matching, 'method'))].join(', '),
    });
  return { endpoint: route.endpoint, params: route.pattern.exec(path)?.groups ?? {} };
}
