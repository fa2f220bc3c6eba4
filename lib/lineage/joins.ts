import { z } from 'zod';
import { selectAllDatasets, selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, connect, groupBy, required, sameJson, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, Refusal } from '@/lib/base/refusal';
import { isoTime } from '@/lib/base/time';
import type { Actor } from '@/lib/evidence/acts';
import { recordAct } from '@/lib/evidence/acts';
import { canonicalName, canonicalNamespace } from '@/lib/openlineage/naming';
import { nearlyMatches } from '@/lib/openlineage/near-miss';
import { findDataset } from './datasets';
import { nameOf } from './identity';
import type { Join } from './regroup';
import { joinDocuments, listJoins, regroup } from './regroup';

const end = z.strictObject({
  namespace: z.string().trim().min(1),
  name: z
    .string()
    .min(1)
    .nullish()
    .transform((name) => name ?? null),
});
export const joinSchema = z.strictObject({ from: end.describe('The spelling to give up'), to: end });
const shownEnd = z.object({ namespace: z.string(), name: z.string().nullable() });
export const nearMissSchema = z.object({ from: shownEnd, to: shownEnd });
export const listedJoinSchema = nearMissSchema.extend({ id: z.string(), by: z.string(), at: z.string() });
export type ListedJoin = z.infer<typeof listedJoinSchema>;

export async function describeJoins(db: Reader): Promise<ListedJoin[]> {
  return (await joinDocuments.all(db)).map(({ id, body, by, at }) => ({ ...body, id, by: by.name, at: isoTime(at) }));
}

async function change(tx: Transaction, actor: Actor, id: string, join: Join, standing: boolean): Promise<void> {
  await recordAct(tx, actor, {
    action: standing ? 'dataset.join' : 'dataset.unjoin',
    changes: [joinDocuments.change(id, standing ? join : null)],
  });
  const rows = await selectDatasets(tx, 'namespace', [join.from.namespace]);
  await regroup(
    tx,
    rows.filter(({ name }) => name === (join.from.name ?? name)).map((row) => row.id),
    await listJoins(tx),
  );
}

export function joinSpellings(store: Store, actor: Actor, given: Join): Promise<ListedJoin> {
  if ((given.from.name === null) !== (given.to.name === null)) throw new Refusal(400, 'refusal.join-shape');
  const canonical = ({ namespace, name }: Join['to']): Join['to'] =>
    name === null ? { namespace: canonicalNamespace(namespace), name } : canonicalName({ namespace, name });
  const join = { from: canonical(given.from), to: canonical(given.to) };
  if (sameJson(join.from, join.to)) throw new Refusal(400, 'refusal.join-shape');
  const id = digest(sortedSet([join.from, join.to].map((one) => JSON.stringify(one))));
  return store.transaction(async (tx) => {
    for (const { namespace, name } of [join.from, join.to])
      if (name !== null) await findDataset(tx, { namespace, name });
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

/** Namespaces and names that are probably two spellings of one thing. The one seen first is proposed as the one to keep. */
export async function listNearMisses(db: Reader): Promise<Join[]> {
  const rows = sortBy(
    await selectAllDatasets(db),
    (row) => row.firstSeen,
    (row) => row.id,
  );
  const joined = connect(
    (await listJoins(db))
      .filter(({ from }) => from.name === null)
      .map(({ from, to }) => [from.namespace, to.namespace]),
  );
  const namespaces = [...new Set(rows.map((row) => row.namespace))].slice(0, 2000);
  const ofNamespaces = namespaces.flatMap((namespace, index) => {
    const known = namespaces
      .slice(0, index)
      .find((other) => joined(other) !== joined(namespace) && nearlyMatches(namespace, other));
    return known ? { from: { namespace, name: null }, to: { namespace: known, name: null } } : [];
  });
  const ofNames = [...groupBy(rows, (row) => row.likeness).values()].flatMap(([first, ...others]) =>
    first
      ? others.filter((row) => row.rootId !== first.rootId).map((row) => ({ from: nameOf(row), to: nameOf(first) }))
      : [],
  );
  return [...ofNamespaces, ...ofNames];
}
