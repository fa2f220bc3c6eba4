import { createHash, createPrivateKey, createPublicKey, randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import type { Turn } from '../connector';
import { awaitStatement, bearer, call, HttpFault } from '../http';
import { type TableRow, tableRows } from '../rows';
import { TooMuch } from '../stretches';

type Login = Pick<Turn<never>, 'connector' | 'secret' | 'signal'>;

const STATEMENT_SECONDS = 600;
const AWS_REGION = /^[a-z]{2}(-[a-z]+)+-\d$/i;

/** A token names a locator without its region and cloud, and ORG.ACCOUNT with a hyphen. */
export function accountInToken(account: string): string {
  const parts = account.replace(/(\.privatelink)?(\.snowflakecomputing\.(com|cn))?$/i, '').split('.');
  const isDotted = parts.length === 2 && !AWS_REGION.test(parts[1] ?? '');
  return (isDotted ? parts.join('-') : (parts[0] ?? '')).toUpperCase();
}

/** Key-pair login: a short-lived JWT that names the public key's fingerprint. */
export async function snowflakeHeaders({ connector, secret }: Login): Promise<Record<string, string>> {
  const { account, user } = connector;
  if (!/BEGIN (RSA )?PRIVATE KEY/.test(secret ?? ''))
    throw new Error('The secret has to be an RSA private key in PEM, without a passphrase.');
  const key = createPrivateKey(secret ?? '');
  const fingerprint = createHash('sha256')
    .update(createPublicKey(key).export({ type: 'spki', format: 'der' }))
    .digest('base64');
  const subject = `${accountInToken(account ?? '')}.${user}`.toUpperCase();
  const token = await new SignJWT()
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
    .setIssuer(`${subject}.SHA256:${fingerprint}`)
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime('55m')
    .sign(key);
  return { ...bearer(token), 'x-snowflake-authorization-token-type': 'KEYPAIR_JWT' };
}

/** Runs a statement through the SQL API, and gives its rows a partition at a time. */
export async function* snowflakePartitions(
  login: Login,
  statement: string,
  ...values: string[]
): AsyncGenerator<TableRow[]> {
  const { connector, signal } = login;
  const send = async (method: string, path: string, body?: object): ReturnType<typeof call> =>
    call(`${connector.url}/api/v2/statements${path}`, method, await snowflakeHeaders(login), body);
  const bindings = Object.fromEntries(values.map((value, index) => [index + 1, { type: 'TEXT', value }]));
  signal.throwIfAborted();
  // Without `async`, the answer is held back for up to 45 seconds, and with it the handle to cancel by.
  const submitted = await send('POST', `?async=true&requestId=${randomUUID()}`, {
    statement,
    bindings,
    timeout: STATEMENT_SECONDS,
    warehouse: connector.warehouse,
  });
  const handle = `/${encodeURIComponent(JSON.parse(submitted.text).statementHandle)}`;
  const { text } = await awaitStatement(signal, {
    ask: () => send('GET', handle).then((answer) => (answer.status === 202 ? null : answer)),
    cancel: () => send('POST', `${handle}/cancel`),
  }).catch((error: Error) => {
    const timedOut = error instanceof HttpFault && (error.status === 408 || error.message.includes('"000630"'));
    throw timedOut ? new TooMuch(`Snowflake did not finish in ${STATEMENT_SECONDS} s. Use a larger warehouse.`) : error;
  });

  const { resultSetMetaData, data } = JSON.parse(text);
  const { rowType, partitionInfo = [] } = resultSetMetaData;
  yield tableRows(rowType, data);
  for (let partition = 1; partition < partitionInfo.length; partition++) {
    signal.throwIfAborted();
    yield tableRows(rowType, JSON.parse((await send('GET', `${handle}?partition=${partition}`)).text).data);
  }
}

export async function snowflakeRows(login: Login, statement: string, ...values: string[]): Promise<TableRow[]> {
  const partitions: TableRow[][] = [];
  for await (const rows of snowflakePartitions(login, statement, ...values)) partitions.push(rows);
  return partitions.flat();
}
