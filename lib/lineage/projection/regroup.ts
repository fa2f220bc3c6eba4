import { z } from 'zod';
import type { DatasetRow, RenameRow, SymlinkRow } from '@/db/queries/datasets';
import {
  insertRenames,
  insertSymlinks,
  selectDatasets,
  selectRenames,
  selectSymlinks,
  setRoots,
} from '@/db/queries/datasets';
import { markDirty } from '@/db/queries/dirty';
import type { Reader, Transaction } from '@/db/store';
import { connect, groupBy, pluck, required, sortBy, sortByFields } from '@/lib/base/collections';
import { collection } from '@/lib/evidence/documents';
import { foldSeries } from '@/lib/openlineage/fold-series';
import { foldNamespace, lacksHost } from '@/lib/openlineage/fold-systems';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { datasetIdOf, identifyDataset } from '../identity';
import { currentIds } from '../naming/former-ids';
import { resolveDataset } from '../naming/resolve-name';
import { loadRules } from '../naming/rules';

const joinEnd = z.object({ namespace: z.string(), name: z.string().nullable() });

/** A person's word that two spellings are one. With no names, it holds for every dataset of the two namespaces. */
export const storedJoinSchema = z.object({ from: joinEnd, to: joinEnd });
export type Join = z.infer<typeof storedJoinSchema>;

export const joinDocuments = collection('dataset-join', storedJoinSchema.transform(withoutSecretsIn));

/** The spelling that is given up, and the one that is kept. */
type Pair = [from: string, to: string];
type Joiner = (row: DatasetRow) => Pair[];

/** The ids that a join's end stands for today, whichever rules its name has been folded by since. */
export async function idsOfEnd(db: Reader, end: Join['to'], environment: string | null): Promise<string[]> {
  const name = { namespace: end.namespace, name: end.name ?? '', environment };
  const ids = await currentIds(db, identifyDataset(name).id);
  return [...new Set([...ids, resolveDataset(name, await loadRules(db)).dataset.id])];
}

export const spellingsOfNamespace = (namespace: string): string[] => [
  ...new Set([namespace, foldNamespace(namespace)]),
];

/** The name that a row's id was made from. */
const seriesOf = (row: DatasetRow): string => (datasetIdOf(row) === row.id ? row.name : foldSeries(row).name);

async function loadJoiner(db: Reader, environments: Set<string | null>): Promise<Joiner> {
  const joins = await listJoins(db);
  const across = (from: string[], to: string[]): Pair[] =>
    from.flatMap((one) => to.filter((other) => other !== one).map((other): Pair => [one, other]));
  const named: Pair[] = [];
  for (const { from, to } of joins.filter((join) => join.from.name !== null))
    for (const environment of environments)
      named.push(...across(await idsOfEnd(db, from, environment), await idsOfEnd(db, to, environment)));
  const namespaces = joins
    .filter(({ from }) => from.name === null)
    .flatMap(({ from, to }) => across(spellingsOfNamespace(from.namespace), spellingsOfNamespace(to.namespace)));
  return (row) => [
    ...named.filter((pair) => pair.includes(row.id)),
    ...namespaces
      .filter((pair) => row.useOf === null && pair.includes(row.namespace))
      .map((pair) => pair.map((namespace) => identifyDataset({ ...row, namespace, name: seriesOf(row) }).id) as Pair),
  ];
}

/** A name without its host is the one dataset of that name in that kind of system. Among several, it would be a guess. */
function hostPairs(namesakes: DatasetRow[]): Pair[] {
  return namesakes
    .filter((row) => lacksHost(row.namespace) && row.useOf === null)
    .flatMap((row) => {
      const [only, ...others] = namesakes.filter(
        (other) => seriesOf(other) === seriesOf(row) && other.useOf === null && !lacksHost(other.namespace),
      );
      return only && others.length === 0 ? [[row.id, only.id] satisfies Pair] : [];
    });
}

/** A renamed table is one dataset under both names. Where the name is used again, each use goes with the rename after it. */
function renamePairs(left: DatasetRow, renames: RenameRow[], uses: DatasetRow[]): Pair[] {
  // A name that tables are also renamed to is swapped in and out, and stays one dataset.
  if (!left.reused || [left, ...uses].some((row) => row.renamedAt !== null))
    return [...renames.map(({ toId }): Pair => [left.id, toId]), ...uses.map(({ id }): Pair => [id, left.id])];
  const inOrder = sortByFields(renames, 'at', 'toId');
  const pairs = uses.map(({ id, firstSeen }): Pair => [id, inOrder.find(({ at }) => at >= firstSeen)?.toId ?? left.id]);
  const last = inOrder.at(-1);
  return last && pairs.every(([, to]) => to !== left.id) ? [...pairs, [left.id, last.toId]] : pairs;
}

/** All the rows that may be one dataset with any of these. */
async function gather(
  tx: Transaction,
  ids: string[],
): Promise<{ members: Map<string, DatasetRow>; joined: Pair[]; renames: RenameRow[] }> {
  const members = new Map<string, DatasetRow>();
  const joined: Pair[] = [];
  const renames: RenameRow[] = [];
  let joiner: Joiner | undefined;
  for (let next = ids; next.length > 0; ) {
    const rows = await selectDatasets(tx, 'id', next);
    joiner ??= await loadJoiner(tx, new Set(rows.map((row) => row.environment)));
    const roots = pluck(rows, 'rootId');
    const fresh = (await selectDatasets(tx, 'rootId', roots)).filter(({ id }) => !members.has(id));
    for (const row of fresh) members.set(row.id, row);
    const pairs = fresh.flatMap(joiner);
    const left = fresh.filter((row) => row.vacatedAt !== null).map(({ id }) => id);
    const onward = await selectRenames(tx, left);
    const alike = fresh.filter((row) => row.reused || row.useOf || lacksHost(row.namespace)).map((row) => row.likeness);
    const namesakes = await selectDatasets(tx, 'likeness', alike);
    for (const pair of pairs) joined.push(pair);
    for (const rename of onward) renames.push(rename);
    const reached = [...pairs.flat(), ...onward.map(({ toId }) => toId), ...namesakes.map(({ id }) => id)];
    next = [...new Set(reached)].filter((id) => !members.has(id));
  }
  return { members, joined, renames };
}

/**
 * Works out again which names are one dataset, around these ids. Edges keep their own ids and are resolved when read.
 * A dataset goes by the name that it was last renamed to, else by one that an emitter reported under.
 */
export async function regroup(tx: Transaction, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const { members, joined, renames } = await gather(tx, ids);
  const links = await selectSymlinks(tx, members.keys());
  const held = joined.filter((pair) => pair.every((id) => members.has(id)));
  const uses = groupBy(members.values(), (row) => row.useOf);
  const groupOf = connect([
    ...held,
    ...links.map((link): Pair => [link.datasetId, link.aliasId]),
    ...[...groupBy(members.values(), (row) => row.likeness).values()].flatMap(hostPairs),
    ...[...groupBy(renames, ({ fromId }) => fromId)].flatMap(([id, own]) =>
      renamePairs(required(members.get(id), 'dataset'), own, uses.get(id) ?? []),
    ),
  ]);
  const reporting = new Set(pluck(links, 'datasetId'));
  const givenUp = new Set(held.map(([from]) => from));
  const renamedAt = (row: DatasetRow): number =>
    Math.max(Number.MIN_SAFE_INTEGER, ...pluck([row, ...(uses.get(row.id) ?? [])], 'renamedAt'));

  const moved = [...groupBy(members.values(), (row) => groupOf(row.id)).values()].flatMap((group) => {
    const [root] = sortBy(
      group,
      (row) => Number(row.useOf !== null),
      (row) => -renamedAt(row),
      (row) => Number(lacksHost(row.namespace)),
      (row) => Number(givenUp.has(row.id)),
      (row) => Number(!reporting.has(row.id)),
      (row) => row.namespace,
      (row) => row.name,
    );
    const rootId = required(root, 'dataset').id;
    return group.filter((row) => row.rootId !== rootId).map((row) => ({ row, id: row.id, rootId }));
  });
  await setRoots(tx, moved);
  await markDirty(tx, 'dataset', members.keys());
}

export async function listJoins(db: Reader): Promise<Join[]> {
  return (await joinDocuments.all(db)).map(({ body }) => body);
}

interface Reported {
  links: SymlinkRow[];
  renames: RenameRow[];
  introduced: DatasetRow[];
  /** The rows whose names or times bear on their group, and have changed. */
  moved: DatasetRow[];
}

/** Stores the links that events reported, and regroups wherever they, a new name or a rename change anything. */
export async function linkNames(tx: Transaction, changes: Reported): Promise<void> {
  const { links: reported, renames, introduced, moved } = changes;
  const key = (link: SymlinkRow): string => link.datasetId + link.aliasId;
  const known = new Set(
    reported.length > 0 ? (await selectSymlinks(tx, new Set(pluck(reported, 'datasetId')))).map(key) : [],
  );
  const links = reported.filter((link) => link.datasetId !== link.aliasId && !known.has(key(link)));
  await insertSymlinks(tx, links);
  await insertRenames(tx, renames);
  const touched = [...moved];
  if (introduced.length > 0) {
    const joiner = await loadJoiner(tx, new Set(introduced.map((row) => row.environment)));
    const namesakes = await selectDatasets(tx, 'likeness', new Set(pluck(introduced, 'likeness')));
    for (const row of introduced) if (joiner(row).length > 0) touched.push(row);
    for (const row of namesakes) if (lacksHost(row.namespace)) touched.push(row);
  }
  await regroup(tx, [...touched.map(({ id }) => id), ...links.flatMap((link) => [link.datasetId, link.aliasId])]);
}
