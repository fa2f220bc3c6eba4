import { listening } from '@/lib/testing/receivers';
import { catalogNamespace } from '../databricks/lineage';

const OVER =
  'Inline byte limit exceeded. Statements executed with disposition=INLINE can have a result size of at most 26214400 bytes.';

/**
 * A stand-in for Databricks, written from its documentation. It pages by one, and throttles now and then. `mostRows`
 * stands for the size that a result may have.
 */
export async function databricksStandIn(tables = {}) {
  const state = {
    objects: new Map([['theirs', { name: 'theirs' }]]),
    relationships: new Map(),
    writes: 0,
    mostRows: Number.POSITIVE_INFINITY,
    /** Each with the time at which it ends. */
    tokens: new Map([['token', Number.POSITIVE_INFINITY]]),
    onStatement: () => undefined,
  };
  const results = [];
  let calls = 0;

  function statements(answer, pathname, body) {
    if (body) {
      const [after, before] = body.parameters.map(({ value }) => Date.parse(value));
      const isWithin = (row) => Date.parse(row.event_time) >= after && Date.parse(row.event_time) < before;
      const rows = (tables[/access\.(\w+)/.exec(body.statement)[1]] ?? []).filter(isWithin);
      if (state.onStatement(after) === 'fail') return answer(500);
      return answer(200, { status: { state: 'PENDING' }, statement_id: results.push({ rows, body }) - 1 });
    }
    const [, id, index] = /statements\/(\d+)(?:.*chunks\/(\d+))?/.exec(pathname);
    const { rows, body: asked } = results[id];
    const truncated = rows.length > state.mostRows;
    // A limit is counted in internal bytes, so either may happen.
    if (truncated && (!asked.byte_limit || id % 2))
      return answer(200, { status: { state: 'FAILED', error: { error_code: 'BAD_REQUEST', message: OVER } } });
    const names = [...new Set(rows.flatMap(Object.keys))];
    const at = Number(index ?? 0);
    const result = {
      data_array: rows.slice(at, at + 1).map((row) => names.map((name) => row[name] ?? null)),
      next_chunk_index: at + 1 < Math.min(rows.length, state.mostRows) ? at + 1 : undefined,
    };
    const manifest = { truncated, schema: { columns: names.map((name) => ({ name })) } };
    return answer(200, index ? result : { status: { state: 'SUCCEEDED' }, manifest, result });
  }

  function lineage(answer, method, { pathname, searchParams }, body) {
    if (method === 'GET') {
      const at = Number(searchParams.get('page_token'));
      return answer(200, {
        external_metadata: [...state.objects.values()].slice(at, at + 1),
        next_page_token: at + 1 < state.objects.size ? String(at + 1) : '',
      });
    }
    state.writes++;
    const ends = body.source && [body.source, body.target];
    if (ends?.every((end) => end.table)) return answer(400);
    if (
      ends?.some(({ table, external_metadata: own }) => (own ? !state.objects.has(own.name) : /gone/.test(table.name)))
    )
      return answer(404, { error_code: 'TABLE_DOES_NOT_EXIST' });
    const [held, key] = pathname.includes('metadata')
      ? [state.objects, body.name ?? pathname.split('/').at(-1)]
      : [
          state.relationships,
          (ends ? ends.map((end) => Object.values(end)[0].name) : [...searchParams.values()]).join(),
        ];
    if (held.has(key) === (method === 'POST')) return answer(method === 'POST' ? 409 : 404);
    return answer(200, void (method === 'DELETE' ? held.delete(key) : held.set(key, body)));
  }

  const url = await listening((request, response, bytes) => {
    const answer = (status, body = {}) => response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify(body));
    const address = new URL(request.url, 'http://localhost');
    const { authorization = '', 'content-type': type } = request.headers;
    if (address.pathname === '/oidc/v1/token') {
      const form = new URLSearchParams(type === 'application/x-www-form-urlencoded' ? String(bytes) : '');
      if (authorization !== `Basic ${btoa('principal:dose123')}`) return answer(401, { error: 'invalid_client' });
      if (form.get('grant_type') !== 'client_credentials' || form.get('scope') !== 'all-apis') return answer(400);
      const token = `oauth-${state.tokens.size}`;
      state.tokens.set(token, Date.now() + 3_600_000);
      return answer(200, { access_token: token, token_type: 'Bearer', expires_in: 3600 });
    }
    if (!(state.tokens.get(authorization.slice('Bearer '.length)) > Date.now())) return answer(401);
    if (calls++ % 7 === 1) return answer(429);
    const body = bytes.length > 0 && JSON.parse(bytes);
    return address.pathname.includes('/sql/')
      ? statements(answer, address.pathname, body)
      : lineage(answer, request.method, address, body);
  });
  return Object.assign(state, {
    settings: { name: 'Databricks', url, secret: 'token' },
    namespace: catalogNamespace(url),
  });
}
