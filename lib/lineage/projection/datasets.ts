import type { DatasetRow, RenameRow, SymlinkRow } from '@/db/queries/datasets';
import { putDatasets, selectDatasets } from '@/db/queries/datasets';
import { insertFormerIds, insertSpellings, selectFormerIds, selectKnownSpellingIds } from '@/db/queries/spellings';
import type { Transaction } from '@/db/store';
import { byId, groupBy, idsOf, pluck, required, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { laterTime } from '@/lib/base/time';
import type { DatasetMention } from '@/lib/openlineage/event';
import { type Name, schemeOf } from '@/lib/openlineage/naming';
import { likeness } from '@/lib/openlineage/near-miss';
import { type Identified, identify } from '../identity';
import { type Named, renamedFrom, tookEffect } from '../naming/resolve-datasets';
import type { ResolvedEvent } from '../naming/resolve-event';
import { linkNames } from './regroup';

export interface ProjectedDatasets {
  /** For each event, the datasets that it was the first to name. */
  introduced: DatasetRow[][];
  /** The names that were renamed or written in these events, and that a table had left before. */
  vacated: DatasetRow[];
}

function noteChange(row: DatasetRow, { change }: DatasetMention, at: number): void {
  const state = change?.state ?? '';
  if (state === 'DROP') row.droppedAt = laterTime(row.droppedAt, at);
  else row.writtenAt = laterTime(row.writtenAt, at);
  if (/^(OVERWRITE|TRUNCATE|CREATE)$/.test(state)) row.overwrittenAt = laterTime(row.overwrittenAt, at);
  if (state === 'RENAME') row.renamedAt = laterTime(row.renamedAt, at);
}

/** Without the host, so that a name that lacks one finds its namesakes. */
export function likenessOf({ namespace, name, environment }: Name): string {
  return digest(schemeOf(namespace) ?? namespace, likeness(name), environment ?? null);
}

function firstRow(dataset: Identified, useOf: string | null, at: number): DatasetRow {
  const { id, namespace, name, environment = null } = dataset;
  const never = { writtenAt: null, overwrittenAt: null, droppedAt: null, renamedAt: null, vacatedAt: null };
  const identity = { id, rootId: id, namespace, name, environment, likeness: likenessOf(dataset) };
  return { ...identity, reused: false, useOf, firstSeen: at, lastSeen: at, ...never };
}

/** Stores the spellings that are new, and ties the scratch folders of jobs that have shared one. */
async function addSpellings(tx: Transaction, names: Named[]): Promise<SymlinkRow[]> {
  const spellings = pluck(names, 'spelling');
  const known = await selectKnownSpellingIds(tx, idsOf(spellings));
  const fresh = spellings.filter(({ id }) => !known.has(id));
  if (fresh.length === 0) return [];
  await insertSpellings(tx, fresh);
  const scratch = names.filter((one) => one.scratch).flatMap(({ formerIds }) => formerIds);
  if (scratch.length === 0) return [];
  return [...groupBy(await selectFormerIds(tx, scratch), ({ id }) => id).values()].flatMap((same) =>
    same.flatMap((one) => same.map((other) => ({ datasetId: one.currentId, aliasId: other.currentId }))),
  );
}

export async function projectDatasets(tx: Transaction, events: ResolvedEvent[]): Promise<ProjectedDatasets> {
  const all = new Set(events.flatMap(({ names }) => names));
  if (all.size === 0) return { introduced: events.map(() => []), vacated: [] };
  const ids = new Set<string>();
  for (const { dataset, use, aliases } of all) {
    ids.add(dataset.id);
    if (use) ids.add(identify(use).id);
    for (const alias of aliases) ids.add(identify(alias).id);
  }
  const datasets = byId(await selectDatasets(tx, 'id', ids));
  const links: SymlinkRow[] = [];
  const renames: RenameRow[] = [];
  const moved = new Set<DatasetRow>();
  const vacated = new Set<DatasetRow>();

  const introduced = events.map((event) => {
    const at = event.time.ms;
    const fresh: DatasetRow[] = [];
    const see = (dataset: Identified, useOf: string | null, name: string = dataset.name): void => {
      const row = datasets.get(dataset.id) ?? { ...firstRow(dataset, useOf, at), name };
      if (row.name !== name && row.name !== dataset.name) moved.add(Object.assign(row, { name: dataset.name }));
      if (useOf && (!datasets.has(row.id) || at < row.firstSeen)) moved.add(row);
      else if (!datasets.has(row.id)) fresh.push(row);
      datasets.set(row.id, row);
      row.firstSeen = Math.min(row.firstSeen, at);
      row.lastSeen = Math.max(row.lastSeen, at);
    };
    for (const { dataset, use, aliases, unfolded } of event.names) {
      see(dataset, null, unfolded);
      if (use) see(identify(use), dataset.id);
      for (const alias of aliases) {
        see(identify(alias), null);
        links.push({ datasetId: dataset.id, aliasId: identify(alias).id });
      }
    }
    for (const one of event.datasets) {
      const row = required(datasets.get(identify(one.sent).id), 'dataset');
      if (one.side === 'output' && tookEffect(event) && (event.run ?? one.change)) noteChange(row, one, at);
      if (row.vacatedAt !== null) vacated.add(row);
      for (const alias of one.symlinks) links.push({ datasetId: row.id, aliasId: identify(alias).id });
      const previous = renamedFrom(event, one);
      const left = previous && required(datasets.get(identify(previous).id), 'dataset');
      if (one.change?.state === 'RENAME') moved.add(row);
      if (!left || left.id === (row.useOf ?? row.id)) continue;
      left.vacatedAt = Math.min(left.vacatedAt ?? at, at);
      renames.push({ fromId: left.id, toId: row.id, at });
      vacated.add(left);
      moved.add(left);
    }
    return fresh;
  });
  await putDatasets(tx, datasets.values());
  // Two spellings that differ in their password alone are one row, and have two former ids.
  const former = [...all].flatMap(({ dataset, formerIds }) =>
    formerIds.map((id) => ({ id, currentId: dataset.id, partial: false })),
  );
  await insertFormerIds(tx, former);
  const shared = await addSpellings(
    tx,
    uniqueBy(all, ({ spelling }) => spelling.id),
  );
  await linkNames(tx, { links: [...links, ...shared], renames, introduced: introduced.flat(), moved: [...moved] });
  return { introduced, vacated: [...vacated] };
}
