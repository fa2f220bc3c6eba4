import type { DatasetRow, SymlinkRow } from '@/db/queries/datasets';
import { insertSymlinks, selectDatasets, selectSymlinks, setRoots } from '@/db/queries/datasets';
import type { Reader, Transaction } from '@/db/store';
import { connect, groupBy, required, sortBy } from '@/lib/base/collections';
import { collection } from '@/lib/evidence/documents';
import { identifyDataset } from './identity';

/** A person's word that two spellings are one. With no names, it holds for every dataset of the two namespaces. */
export interface Join {
  from: { namespace: string; name: string | null };
  to: { namespace: string; name: string | null };
}

export const joinDocuments = collection<Join>('dataset-join');

/** The ids that joins tie this name to, as [the spelling given up, the one kept]. */
function joinedPairs(row: DatasetRow, joins: Join[]): [string, string][] {
  const idOf = ({ namespace, name }: Join['to']): string =>
    identifyDataset({ namespace, name: name ?? row.name, environment: row.environment }).id;
  return joins.map(({ from, to }): [string, string] => [idOf(from), idOf(to)]).filter((pair) => pair.includes(row.id));
}

/**
 * Works out again which names are one dataset, around these ids. Edges keep their own ids and are resolved when read.
 * A dataset goes by the name that it was last renamed to, else by one that an emitter reported under.
 */
export async function regroup(tx: Transaction, ids: Iterable<string>, joins: Join[]): Promise<void> {
  const members = new Map<string, DatasetRow>();
  const joined: [string, string][] = [];
  for (let next = [...ids]; next.length > 0; ) {
    const roots = (await selectDatasets(tx, 'id', next)).map((row) => row.rootId);
    const fresh = (await selectDatasets(tx, 'rootId', roots)).filter(({ id }) => !members.has(id));
    for (const row of fresh) members.set(row.id, row);
    const pairs = fresh.flatMap((row) => joinedPairs(row, joins));
    for (const pair of pairs) joined.push(pair);
    next = pairs.flat().filter((id) => !members.has(id));
  }
  const [links, held] = [
    await selectSymlinks(tx, members.keys()),
    joined.filter((pair) => pair.every((id) => members.has(id))),
  ];
  const [reporting, givenUp] = [new Set(links.map((link) => link.datasetId)), new Set(held.map(([from]) => from))];
  const groupOf = connect([...held, ...links.map((link): [string, string] => [link.datasetId, link.aliasId])]);

  const moved = [...groupBy(members.values(), (row) => groupOf(row.id)).values()].flatMap((group) => {
    const [root] = sortBy(
      group,
      (row) => -(row.renamedAt ?? Number.MIN_SAFE_INTEGER),
      (row) => Number(givenUp.has(row.id)),
      (row) => Number(!reporting.has(row.id)),
      (row) => row.namespace,
      (row) => row.name,
    );
    const rootId = required(root, 'dataset').id;
    return group.filter((row) => row.rootId !== rootId).map(({ id }) => ({ id, rootId }));
  });
  await setRoots(tx, moved);
}

export async function listJoins(db: Reader): Promise<Join[]> {
  return (await joinDocuments.all(db)).map(({ body }) => body);
}

/** Stores the links that events reported, and regroups wherever they, a new name or a rename change anything. */
export async function linkNames(
  tx: Transaction,
  reported: SymlinkRow[],
  introduced: DatasetRow[],
  renamed: DatasetRow[],
): Promise<void> {
  const key = (link: SymlinkRow): string => link.datasetId + link.aliasId;
  const known = new Set(
    reported.length > 0 ? (await selectSymlinks(tx, new Set(reported.map((link) => link.datasetId)))).map(key) : [],
  );
  const links = reported.filter((link) => link.datasetId !== link.aliasId && !known.has(key(link)));
  if (links.length + introduced.length + renamed.length === 0) return;
  await insertSymlinks(tx, links);
  const joins = await listJoins(tx);
  const touched = [...renamed, ...introduced.filter((row) => joinedPairs(row, joins).length > 0)].map(({ id }) => id);
  await regroup(tx, [...touched, ...links.flatMap((link) => [link.datasetId, link.aliasId])], joins);
}
