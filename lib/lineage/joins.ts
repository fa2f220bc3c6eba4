import { z } from 'zod';
import { selectDatasets, selectNamespaces } from '@/db/queries/datasets';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, idsOf, required, sameJson, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import { canonicalName, canonicalNamespace } from '@/lib/openlineage/naming';
import { findDataset } from './datasets';
import type { Join } from './projection/regroup';
import { idsOfEnd, joinDocuments, regroup, spellingsOfNamespace, storedJoinSchema } from './projection/regroup';
import { isHidden } from './visibility';

const end = z.strictObject({
  namespace: z.string().trim().min(1),
  name: z
    .string()
    .min(1)
    .nullish()
    .transform((name) => name ?? null),
});
export const joinSchema = z.strictObject({ from: end.describe('The spelling to give up'), to: end });
export const nearMissSchema = storedJoinSchema;
export const listedJoinSchema = nearMissSchema.extend({ id: z.string(), by: z.string(), at: z.string() });
export type ListedJoin = z.infer<typeof listedJoinSchema>;

export async function describeJoins(db: Reader): Promise<ListedJoin[]> {
  const joins = (await joinDocuments.all(db)).filter(({ body }) => !isHidden(db, body.from, body.to));
  return joins.map(({ id, body, by, at }) => ({ ...body, id, by: by.name, at: isoTime(at) }));
}

async function change(tx: Transaction, actor: Actor, id: string, join: Join, standing: boolean): Promise<void> {
  await recordAct(tx, actor, {
    action: standing ? 'dataset.join' : 'dataset.unjoin',
    changes: [joinDocuments.change(id, standing ? join : null)],
  });
  const rows = await selectDatasets(tx, 'namespace', spellingsOfNamespace(join.from.namespace));
  const environments = new Set([null, ...rows.map((row) => row.environment)]);
  const ids = join.from.name === null ? idsOf(rows) : [];
  if (join.from.name !== null)
    for (const environment of environments) ids.push(...(await idsOfEnd(tx, join.from, environment)));
  await regroup(tx, ids);
}

export function joinSpellings(store: Store, actor: Actor, given: Join): Promise<ListedJoin> {
  if ((given.from.name === null) !== (given.to.name === null)) throw new HttpError(400, 'refusal.join-shape');
  const canonical = ({ namespace, name }: Join['to']): Join['to'] =>
    name === null ? { namespace: canonicalNamespace(namespace), name } : canonicalName({ namespace, name });
  const join = { from: canonical(given.from), to: canonical(given.to) };
  if (sameJson(join.from, join.to)) throw new HttpError(400, 'refusal.join-shape');
  const id = digest(sortedSet([join.from, join.to].map((one) => JSON.stringify(one))));
  return store.transaction(async (tx) => {
    for (const { namespace, name } of [join.from, join.to])
      if (name !== null) await findDataset(tx, { namespace, name });
    // One may be still to come, as when a system moves.
    const namespaces = [join.from, join.to].flatMap(({ namespace }) => spellingsOfNamespace(namespace));
    if (!(await selectNamespaces(tx)).some(({ namespace }) => namespaces.includes(namespace)))
      throw new HttpError(400, 'refusal.join-unknown', { from: join.from.namespace, to: join.to.namespace });
    await change(tx, actor, id, join, true);
    return required(byId(await describeJoins(tx)).get(id), 'join');
  });
}

export function undoJoin(store: Store, actor: Actor, id: string): Promise<ListedJoin> {
  return store.transaction(async (tx) => {
    const join = found(byId(await describeJoins(tx)).get(id), 'notFound.alias');
    await change(tx, actor, id, join, false);
    return join;
  });
}
