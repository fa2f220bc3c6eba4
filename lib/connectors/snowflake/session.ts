import { createHash, createPrivateKey, createPublicKey } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SignJWT } from 'jose';
import type { Turn } from '../connector';
import { bearer, call } from '../http';
import { type TableRow, tableRows } from '../rows';

type Login = Pick<Turn<never>, 'connector' | 'secret'>;

/** Key-pair login: a short-lived JWT that names the public key's fingerprint. */
export async function snowflakeHeaders({ connector, secret }: Login): Promise<Record<string, string>> {
  const { account, user } = connector;
  if (!/BEGIN (RSA )?PRIVATE KEY/.test(secret ?? ''))
    throw new Error('The secret has to be an RSA private key in PEM, without a passphrase.');
  const key = createPrivateKey(secret ?? '');
  const fingerprint = createHash('sha256')
    .update(createPublicKey(key).export({ type: 'spki', format: 'der' }))
    .digest('base64');
  const subject = `${account?.replaceAll('.', '-')}.${user}`.toUpperCase();
  const token = await new SignJWT()
    .setProtectedHeader({ alg: 'RS256', typ: 'JWT' })
    .setIssuer(`${subject}.SHA256:${fingerprint}`)
    .setSubject(subject)
    .setIssuedAt()
    .setExpirationTime('55m')
    .sign(key);
  return { ...bearer(token), 'x-snowflake-authorization-token-type': 'KEYPAIR_JWT' };
}

/** Runs a statement through the SQL API, which answers 202 while it works and pages by partition. */
export async function snowflakeRows(login: Login, statement: string, ...values: string[]): Promise<TableRow[]> {
  const headers = await snowflakeHeaders(login);
  const url = `${login.connector.url}/api/v2/statements`;
  const bindings = Object.fromEntries(values.map((value, index) => [index + 1, { type: 'TEXT', value }]));
  const { warehouse } = login.connector;
  let answer = await call(url, 'POST', headers, { statement, bindings, timeout: 600, warehouse });
  const handle = `${url}/${encodeURIComponent(JSON.parse(answer.text).statementHandle)}`;
  for (let wait = 100; answer.status === 202; wait = Math.min(2 * wait, 5000))
    answer = await sleep(wait).then(() => call(handle, 'GET', headers));

  const { resultSetMetaData, data } = JSON.parse(answer.text);
  const { rowType, partitionInfo = [] } = resultSetMetaData;
  let rows: unknown[][] = data;
  for (let partition = 1; partition < partitionInfo.length; partition++)
    rows = rows.concat(JSON.parse((await call(`${handle}?partition=${partition}`, 'GET', headers)).text).data);
  return tableRows(rowType, rows);
}
