import { insertSymlinks, type SymlinkRow, selectDatasets, selectSymlinks, setRoots } from '@/db/queries/datasets';
import type { Transaction } from '@/db/store';
import { connect, groupBy, required, sortBy } from '@/lib/base/collections';

/**
 * Makes one dataset of the names that symlinks join. Edges keep their own ids and are resolved when read.
 * The group goes by a name that an emitter reported under, the first in alphabetical order.
 */
export async function joinSymlinks(tx: Transaction, reported: SymlinkRow[]): Promise<void> {
  if (reported.length === 0) return;
  const key = (link: SymlinkRow): string => link.datasetId + link.aliasId;
  const known = new Set((await selectSymlinks(tx, new Set(reported.map((link) => link.datasetId)))).map(key));
  const links = reported.filter((link) => link.datasetId !== link.aliasId && !known.has(key(link)));
  if (links.length === 0) return;
  await insertSymlinks(tx, links);

  const ends = await selectDatasets(
    tx,
    'id',
    links.flatMap((link) => [link.datasetId, link.aliasId]),
  );
  const members = await selectDatasets(
    tx,
    'rootId',
    ends.map((row) => row.rootId),
  );
  const reporting = new Set(
    (
      await selectSymlinks(
        tx,
        members.map(({ id }) => id),
      )
    ).map((link) => link.datasetId),
  );
  const groupOf = connect([
    ...members.map((row): [string, string] => [row.id, row.rootId]),
    ...links.map((link): [string, string] => [link.datasetId, link.aliasId]),
  ]);
  const moved = [...groupBy(members, (row) => groupOf(row.id)).values()].flatMap((group) => {
    const [root] = sortBy(
      group,
      (row) => (reporting.has(row.id) ? 0 : 1),
      (row) => row.namespace,
      (row) => row.name,
    );
    const rootId = required(root, 'dataset').id;
    return group.filter((row) => row.rootId !== rootId).map(({ id }) => ({ id, rootId }));
  });
  await setRoots(tx, moved);
}
