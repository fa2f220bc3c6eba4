import { createHash, generateKeyPairSync } from 'node:crypto';
import { jwtVerify } from 'jose';
import { listening } from '@/lib/testing/receivers';

/** A stand-in for Snowflake, written from its documentation. `rowsFor` answers a statement. */
export async function snowflakeStandIn(rowsFor = () => []) {
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const fingerprint = createHash('sha256')
    .update(publicKey.export({ type: 'spki', format: 'der' }))
    .digest('base64');
  const state = { down: false, lineage: [], calls: 0 };
  const results = [];
  const url = await listening(async (request, response, bytes) => {
    const answer = (status, body) => response.writeHead(status, { 'retry-after': '0' }).end(JSON.stringify(body));
    if (state.down) return answer(503, { message: 'Service unavailable' });
    if (state.calls++ % 5 === 1) return answer(429, {});
    const claims = {
      algorithms: ['RS256'],
      subject: 'ORG-MAIN.NACHWEIS',
      issuer: `ORG-MAIN.NACHWEIS.SHA256:${fingerprint}`,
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
    if (body)
      return answer(202, {
        statementHandle:
          results.push(
            rowsFor(
              body.statement,
              Object.values(body.bindings).map(({ value }) => value),
            ),
          ) - 1,
      });
    const [, handle, partition = 0] = /statements\/(\d+)(?:\?partition=(\d+))?/.exec(request.url);
    const rows = results[handle];
    const names = [...new Set(rows.flatMap(Object.keys))];
    const data = rows
      .slice(+partition, +partition + 1)
      .map((row) =>
        names.map((name) => (typeof row[name] === 'object' ? JSON.stringify(row[name]) : (row[name] ?? null))),
      );
    return answer(
      200,
      partition
        ? { data }
        : {
            data,
            resultSetMetaData: {
              rowType: names.map((name) => ({ name: name.toUpperCase() })),
              partitionInfo: rows.map(() => ({ rowCount: 1 })),
            },
          },
    );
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
