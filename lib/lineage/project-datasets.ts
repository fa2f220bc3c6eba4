import type { DatasetRow, SpellingRow } from '@/db/queries/datasets';
import { insertSpellings, putDatasets, selectDatasets } from '@/db/queries/datasets';
import type { Transaction } from '@/db/store';
import { byId, isPresent, required, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import { laterTime } from '@/lib/base/time';
import type { DatasetMention, LineageEvent, StatedLineage } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { withoutCredentials } from '@/lib/openlineage/naming';
import { likeness } from '@/lib/openlineage/near-miss';
import type { Identified } from './identity';
import { identify, nameKey } from './identity';
import { linkNames } from './regroup';

const namesStated = oncePer((stated: StatedLineage): Name[] =>
  uniqueBy(
    stated.flatMap(({ target, sources }) => [target, ...sources.map(({ from }) => from)]),
    nameKey,
  ),
);

/** Every dataset name in an event, as sent: its inputs and outputs, their other names, and what lineage facets name. */
function namesIn(event: LineageEvent): Name[] {
  const stated = [event.job?.lineage, ...event.datasets.flatMap((one) => [one.lineage, one.columnLineage])];
  const names = [
    ...event.datasets.flatMap((one) => [one.sent, ...otherNames(event, one)]),
    ...stated.filter(isPresent).flatMap(namesStated),
  ];
  return uniqueBy(names, keyOnce);
}

const keyOnce = oncePer(nameKey);

const spellingOf = oncePer((sent: Name): SpellingRow => {
  const namespace = withoutCredentials(sent.namespace);
  return {
    id: digest(namespace, sent.name, sent.environment),
    datasetId: identify(sent).id,
    namespace,
    name: sent.name,
  };
});

/** A START only means to change a dataset, and a FAIL may not have. */
const tookEffect = ({ type }: LineageEvent): boolean => type === null || type === 'COMPLETE' || type === 'OTHER';

function otherNames(event: LineageEvent, { symlinks, change }: DatasetMention): Name[] {
  return tookEffect(event) && change?.state === 'RENAME' && change.previous ? [...symlinks, change.previous] : symlinks;
}

function changed(row: DatasetRow, { change }: DatasetMention, at: number): DatasetRow {
  const state = change?.state ?? '';
  if (state === 'DROP') return { ...row, droppedAt: laterTime(row.droppedAt, at) };
  return {
    ...row,
    writtenAt: laterTime(row.writtenAt, at),
    overwrittenAt: laterTime(row.overwrittenAt, /^(OVERWRITE|TRUNCATE|CREATE)$/.test(state) ? at : null),
    renamedAt: laterTime(row.renamedAt, state === 'RENAME' ? at : null),
  };
}

function firstRow({ id, namespace, name, environment = null }: Identified, at: number): DatasetRow {
  const never = { writtenAt: null, overwrittenAt: null, droppedAt: null, renamedAt: null };
  return {
    id,
    rootId: id,
    namespace,
    name,
    environment,
    likeness: digest(namespace, likeness(name), environment),
    firstSeen: at,
    lastSeen: at,
    ...never,
  };
}

/** Returns, for each event, the datasets that it was the first to name. */
export async function projectDatasets(tx: Transaction, events: LineageEvent[]): Promise<DatasetRow[][]> {
  const mentions = events.map((event) => ({ event, at: event.time.ms, names: namesIn(event) }));
  const sent = uniqueBy(
    mentions.flatMap(({ names }) => names),
    keyOnce,
  );
  if (sent.length === 0) return events.map(() => []);
  const stored = byId(
    await selectDatasets(
      tx,
      'id',
      sent.map((name) => identify(name).id),
    ),
  );
  const datasets = new Map(stored);

  const introduced = mentions.map(({ event, at, names }) => {
    const fresh = names.map(identify).flatMap((dataset) => {
      const held = datasets.get(dataset.id);
      const row = held
        ? { ...held, firstSeen: Math.min(held.firstSeen, at), lastSeen: Math.max(held.lastSeen, at) }
        : firstRow(dataset, at);
      datasets.set(row.id, row);
      return held ? [] : [row];
    });
    for (const output of event.datasets.filter(
      ({ side, change }) => side === 'output' && tookEffect(event) && (event.run ?? change),
    )) {
      const { id } = identify(output.sent);
      datasets.set(id, changed(required(datasets.get(id), 'dataset'), output, at));
    }
    return fresh;
  });
  await putDatasets(tx, datasets.values());
  await insertSpellings(tx, sent.map(spellingOf));

  const links = events.flatMap((event) =>
    event.datasets.flatMap((one) =>
      otherNames(event, one).map((alias) => ({ datasetId: identify(one.sent).id, aliasId: identify(alias).id })),
    ),
  );
  const renamed = [...datasets.values()].filter((row) => row.renamedAt !== (stored.get(row.id)?.renamedAt ?? null));
  await linkNames(tx, links, introduced.flat(), renamed);
  return introduced;
}
