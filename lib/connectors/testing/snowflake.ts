import { createHash, generateKeyPairSync } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { jwtVerify } from 'jose';
import { listening } from '@/lib/testing/receivers';
import { timeIn } from '../rows';

const at = (row, column) => Date.parse(timeIn(row, column, 'start_time'));

/** What the connector's statements select. A time of ACCESS_HISTORY that is not bound reads a year, and is refused. */
function select({ history = [], tags = [], policies = [] }, statement, values) {
  if (statement.includes('tag_references')) return tags;
  if (statement.includes('policy_references')) return policies;
  const [from, to] = values.slice(-3).map(Date.parse);
  const ended = history.filter((row) => at(row, 'end_time') >= from && at(row, 'end_time') < to);
  const starts = ended.map((row) => at(row, 'start_time'));
  if (statement.includes('min(q.start_time)'))
    return [{ start_time: starts.length > 0 ? new Date(Math.min(...starts)).toISOString() : null }];
  if (!/access_history\s+where query_start_time >= /.test(statement)) throw new Error('No filter on ACCESS_HISTORY');
  return ended.filter((row) => row.execution_status === 'FAIL' || at(row, 'start_time') >= Date.parse(values[0]));
}

/**
 * A stand-in for Snowflake, written from its documentation. `views` holds the rows of ACCOUNT_USAGE. A result of more
 * than `mostRows` times out, and while `stuck` no statement ends.
 */
export async function snowflakeStandIn(views = {}, account = 'ORG-MAIN') {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const fingerprint = createHash('sha256')
    .update(publicKey.export({ type: 'spki', format: 'der' }))
    .digest('base64');
  const state = {
    down: false,
    lineage: [],
    calls: 0,
    mostRows: Number.POSITIVE_INFINITY,
    stuck: false,
    statements: [],
  };
  const url = await listening(async (request, response, bytes) => {
    const answer = (status, body) => response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify(body));
    if (state.down) return answer(503, { message: 'Service unavailable' });
    if (state.calls++ % 5 === 1) return answer(429, {});
    const claims = {
      algorithms: ['RS256'],
      subject: `${account}.NACHWEIS`,
      issuer: `${account}.NACHWEIS.SHA256:${fingerprint}`,
    };
    const token = await jwtVerify(request.headers.authorization?.slice(7), publicKey, claims).catch(() => null);
    if (
      !token ||
      token.payload.exp - token.payload.iat > 3600 ||
      request.headers['x-snowflake-authorization-token-type'] !== 'KEYPAIR_JWT'
    )
      return answer(401, { code: '390144', message: 'JWT token is invalid.' });

    if (!request.url.startsWith('/api/v2/')) return answer(404, {});
    const body = bytes.length > 0 && JSON.parse(bytes);
    if (request.url === '/api/v2/lineage/external-lineage') {
      if (body.eventType !== 'COMPLETE') return answer(400, { code: '394902' });
      if ([...body.inputs, ...body.outputs].some(({ name }) => name.length > 1000 || name.includes('UNSEEN')))
        return answer(400, { code: '394919' });
      return answer(200, void state.lineage.push(body));
    }
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (pathname === '/api/v2/statements') {
      const rows = select(
        views,
        body.statement,
        Object.values(body.bindings).map(({ value }) => value),
      );
      const statementHandle = state.statements.push({ rows, polls: 0, status: 'running' }) - 1;
      const accept = () => answer(202, { code: '333334', statementHandle });
      return searchParams.get('async') === 'true' ? accept() : setTimeout(accept, 45_000).unref();
    }
    const statement = state.statements[pathname.split('/')[4]];
    if (pathname.endsWith('/cancel')) return answer(200, void Object.assign(statement, { status: 'cancelled' }));
    if (state.stuck) return answer(state.stuck === 'failing' ? 503 : 202, { polls: ++statement.polls });
    const { rows } = statement;
    statement.status = rows.length > state.mostRows ? 'timed out' : 'done';
    if (statement.status === 'timed out') return answer(408, { code: '000630', sqlState: '57014' });
    const partition = Number(searchParams.get('partition'));
    const names = [...new Set(rows.flatMap(Object.keys))];
    const textOf = (value) => (value && typeof value === 'object' ? JSON.stringify(value, null, 2) : (value ?? null));
    const data = rows.slice(partition, partition + 1).map((row) => names.map((name) => textOf(row[name])));
    if (partition)
      return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify({ data })));
    const rowType = names.map((name) => ({ name: name.toUpperCase() }));
    return answer(200, { data, resultSetMetaData: { rowType, partitionInfo: rows.map(() => ({ rowCount: 1 })) } });
  });
  return Object.assign(state, {
    settings: {
      name: 'Snowflake',
      url,
      account: 'org-main',
      user: 'nachweis',
      secret: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    },
  });
}
