import type { Turn } from '../connector';
import { awaitStatement, bearer, call } from '../http';
import { type TableRow, tableRows } from '../rows';
import { TooMuch } from '../stretches';

type Login = Pick<Turn<never>, 'connector' | 'secret' | 'signal'>;
type Json = ReturnType<typeof JSON.parse>;

/** Calls the workspace's API, from `/api/2.0/` on. */
export type Workspace = (method: string, path: string, body?: object) => Promise<Json>;

const RENEW_BEFORE_MS = 5 * 60_000;
const STATEMENT_MS = 15 * 60_000;
/** Under the 25 MiB at which an inline result fails. */
const RESULT_BYTES = 20 * 2 ** 20;

/** Signs in with a personal token, or as a service principal, whose token is renewed before it ends. */
export function workspaceOf({ connector: { url, clientId }, secret, signal }: Login): Workspace {
  let token = { value: secret, until: clientId ? 0 : Number.POSITIVE_INFINITY };
  const renew = async (): Promise<void> => {
    const headers = {
      authorization: `Basic ${Buffer.from(`${clientId}:${secret}`).toString('base64')}`,
      'content-type': 'application/x-www-form-urlencoded',
    };
    const form = Buffer.from('grant_type=client_credentials&scope=all-apis');
    const granted = JSON.parse((await call(`${url}/oidc/v1/token`, 'POST', headers, form)).text);
    token = { value: granted.access_token, until: Date.now() + granted.expires_in * 1000 - RENEW_BEFORE_MS };
  };
  return async (method, path, body) => {
    if (!path.endsWith('/cancel')) signal.throwIfAborted();
    if (Date.now() >= token.until) await renew();
    return JSON.parse((await call(`${url}/api/2.0/${path}`, method, bearer(token.value), body)).text || '{}');
  };
}

/** Runs a statement through the SQL statement API, which is polled until it ends and pages by chunk. */
export async function databricksRows(
  send: Workspace,
  { connector, signal }: Login,
  statement: string,
  times: Record<string, string> = {},
): Promise<TableRow[]> {
  const submitted = await send('POST', 'sql/statements', {
    warehouse_id: connector.warehouse,
    statement,
    parameters: Object.entries(times).map(([name, value]) => ({ name, value, type: 'TIMESTAMP' })),
    wait_timeout: '0s',
    disposition: 'INLINE',
    format: 'JSON_ARRAY',
    byte_limit: RESULT_BYTES,
  });
  const path = `sql/statements/${encodeURIComponent(submitted.statement_id)}`;
  const { status, manifest, result } = await awaitStatement<Json>(
    AbortSignal.any([signal, AbortSignal.timeout(STATEMENT_MS)]),
    {
      ask: () => send('GET', path).then((answer) => (/^(PENDING|RUNNING)$/.test(answer.status.state) ? null : answer)),
      cancel: () => send('POST', `${path}/cancel`),
    },
  );
  const cause = status.error?.message ?? status.state;
  if (manifest?.truncated || /byte limit exceeded/i.test(cause)) throw new TooMuch(cause);
  if (status.state !== 'SUCCEEDED') throw new Error(`Databricks: ${cause}`);

  const chunks: unknown[][][] = [];
  for (
    let chunk = result;
    chunk;
    chunk = chunk.next_chunk_index && (await send('GET', `${path}/result/chunks/${Number(chunk.next_chunk_index)}`))
  )
    chunks.push(chunk.data_array ?? []);
  return tableRows(manifest.schema.columns, chunks.flat());
}
