import { z } from 'zod';
import { type ApiKeyRow, putApiKeys, selectApiKey, selectApiKeys } from '@/db/queries/auth';
import type { Reader, Store } from '@/db/store';
import { randomId, randomSecret, sha256 } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { logDenial } from '@/lib/base/log';
import { patternSchema } from '@/lib/base/pattern';
import { isoTime, isoTimeOrNull } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { environmentSchema, PRODUCTION } from '@/lib/openlineage/environment';
import { hiddenNamespacesSchema, may, type Permission, type Principal, ROLES, type Role } from './permissions';

export const newKeySchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  role: z.enum(ROLES),
  namespaces: z
    .array(patternSchema.describe('Exactly as it is sent. It is no pattern.'))
    .nullish()
    .describe('The only job namespaces that it may send for. None given means all.'),
  environment: environmentSchema.nullish(),
  hiddenNamespaces: hiddenNamespacesSchema,
});

export const keySchema = z.object({
  id: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  hint: z.string(),
  namespaces: z.array(z.string()).nullable(),
  environment: z.string(),
  hiddenNamespaces: z.array(z.string()),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});
export type ApiKey = z.infer<typeof keySchema>;

function describe(row: ApiKeyRow): ApiKey {
  const { id, name, role, hint, namespaces, environment, hiddenNamespaces } = row;
  const times = { createdAt: isoTime(row.createdAt), revokedAt: isoTimeOrNull(row.revokedAt) };
  return { id, name, role: role as Role, hint, namespaces, environment, hiddenNamespaces, ...times };
}

/** The secret is returned once. It is 256 random bits, so a plain hash is enough to store. */
export async function createKey(
  store: Store,
  actor: Actor,
  input: z.infer<typeof newKeySchema>,
): Promise<ApiKey & { key: string }> {
  const key = `nw_${randomSecret()}`;
  const row = {
    ...input,
    namespaces: input.namespaces?.length ? input.namespaces : null,
    environment: input.environment ?? PRODUCTION,
    hiddenNamespaces: input.hiddenNamespaces ?? [],
    id: `key-${randomId()}`,
    hash: sha256(key),
    hint: key.slice(0, 7),
    createdAt: Date.now(),
    revokedAt: null,
  };
  await store.transaction(async (tx) => {
    await putApiKeys(tx, [row]);
    await recordAct(tx, actor, { action: 'key.create', detail: describe(row) });
  });
  return { ...describe(row), key };
}

export function revokeKey(store: Store, actor: Actor, id: string): Promise<ApiKey> {
  return store.transaction(async (tx) => {
    const row = found(await selectApiKey(tx, 'id', id), 'notFound.key');
    if (row.revokedAt !== null) return describe(row);
    const revoked = { ...row, revokedAt: Date.now() };
    await putApiKeys(tx, [revoked]);
    await recordAct(tx, actor, { action: 'key.revoke', detail: describe(revoked) });
    return describe(revoked);
  });
}

export async function listKeys(db: Reader): Promise<ApiKey[]> {
  return (await selectApiKeys(db)).map(describe);
}

/** Who is asking. A refusal says which key it was about, where that is known. */
export type Authentication = { principal: Principal } | { refusal: HttpError; keyId?: string };

export async function authenticateKey(db: Reader, authorization: string | null | undefined): Promise<Authentication> {
  const secret = /^Bearer +(\S+) *$/i.exec(authorization ?? '')?.[1];
  if (!secret) return { refusal: new HttpError(401, 'refusal.no-key') };
  const row = await selectApiKey(db, 'hash', sha256(secret));
  if (!row) return { refusal: new HttpError(401, 'refusal.unknown-key') };
  if (row.revokedAt !== null) return { refusal: new HttpError(401, 'refusal.revoked-key'), keyId: row.id };
  const { id, name, role, namespaces, environment, hiddenNamespaces } = row;
  return { principal: { id, name, roles: [role as Role], namespaces, environment, hiddenNamespaces } };
}

/** Logs the request if it is about to be turned away. */
export function noteDenial(
  authentication: Authentication,
  permission: Permission | 'public',
  request: { what: string; from?: string | null },
): void {
  if ('refusal' in authentication)
    logDenial({ ...request, cause: authentication.refusal.reason.key, who: authentication.keyId });
  else if (permission !== 'public' && !may(authentication.principal, permission))
    logDenial({ ...request, cause: 'refusal.forbidden', who: authentication.principal.id });
}
