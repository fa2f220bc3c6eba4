import { type DatasetRow, insertSpellings, putDatasets, selectDatasets } from '@/db/queries/datasets';
import type { Transaction } from '@/db/store';
import { byId, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { LineageEvent } from '@/lib/openlineage/event';
import { type Name, withoutCredentials } from '@/lib/openlineage/naming';
import { likeness } from '@/lib/openlineage/near-miss';
import type { Identify } from './identity';
import { joinSymlinks } from './join-symlinks';

/** Every dataset name in an event, as sent: its inputs and outputs, their symlinks, and what lineage facets name. */
function namesIn({ job, datasets }: LineageEvent): Name[] {
  const stated = [job?.lineage, ...datasets.flatMap((one) => [one.lineage, one.columnLineage])].flatMap(
    (lineage) => lineage ?? [],
  );
  const names = [
    ...datasets.flatMap(({ sent, symlinks }) => [sent, ...symlinks]),
    ...stated.flatMap(({ target, sources }) => [target, ...sources.map(({ from }) => from)]),
  ];
  return uniqueBy(names, ({ namespace, name }) => `${namespace}\0${name}`);
}

/** Returns, for each event, the datasets that it was the first to name. */
export async function projectDatasets(
  tx: Transaction,
  events: LineageEvent[],
  identify: Identify,
): Promise<DatasetRow[][]> {
  const mentions = events.map((event) => ({ at: event.time.ms, names: namesIn(event) }));
  const sent = uniqueBy(
    mentions.flatMap(({ names }) => names),
    ({ namespace, name }) => `${namespace}\0${name}`,
  );
  if (sent.length === 0) return events.map(() => []);
  const datasets = byId(
    await selectDatasets(
      tx,
      'id',
      sent.map((name) => identify(name).id),
    ),
  );

  const introduced = mentions.map(({ at, names }) =>
    names.map(identify).flatMap((dataset) => {
      const held = datasets.get(dataset.id);
      const row = held
        ? { ...held, firstSeen: Math.min(held.firstSeen, at), lastSeen: Math.max(held.lastSeen, at) }
        : {
            ...dataset,
            rootId: dataset.id,
            likeness: digest(dataset.namespace, likeness(dataset.name)),
            firstSeen: at,
            lastSeen: at,
          };
      datasets.set(row.id, row);
      return held ? [] : [row];
    }),
  );
  await putDatasets(tx, datasets.values());
  await insertSpellings(
    tx,
    sent.map((one) => {
      const namespace = withoutCredentials(one.namespace);
      return { id: digest(namespace, one.name), datasetId: identify(one).id, namespace, name: one.name };
    }),
  );
  await joinSymlinks(
    tx,
    events.flatMap((event) =>
      event.datasets.flatMap((one) =>
        one.symlinks.map((alias) => ({ datasetId: identify(one.sent).id, aliasId: identify(alias).id })),
      ),
    ),
  );
  return introduced;
}
