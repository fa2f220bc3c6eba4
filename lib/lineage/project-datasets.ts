import type { DatasetRow, SpellingRow, SymlinkRow } from '@/db/queries/datasets';
import { countSpellings, insertSpellings, putDatasets, selectDatasets } from '@/db/queries/datasets';
import type { Transaction } from '@/db/store';
import { together } from '@/db/turns';
import { byId, required, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import { laterTime } from '@/lib/base/time';
import type { DatasetMention, JobReport, LineageEvent, StatedLineage } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { withoutCredentials } from '@/lib/openlineage/naming';
import { likeness } from '@/lib/openlineage/near-miss';
import type { Identified } from './identity';
import { identify, nameKey } from './identity';
import { linkNames } from './regroup';

const namesStated = (stated: StatedLineage | null | undefined): Name[] =>
  (stated ?? []).flatMap(({ target, sources }) => [target, ...sources.map(({ from }) => from)]);

const namesOfJob = oncePer((job: JobReport) => uniqueBy(namesStated(job.lineage), nameKey));
const namesOfDataset = oncePer(({ sent, symlinks, lineage, columnLineage }: DatasetMention) =>
  uniqueBy([sent, ...symlinks, ...namesStated(lineage), ...namesStated(columnLineage)], nameKey),
);

/** Every dataset name in an event, as sent: its inputs and outputs, their other names, and what lineage facets name. */
export function namesIn(event: LineageEvent): Name[] {
  const names = event.job ? [...namesOfJob(event.job)] : [];
  for (const one of event.datasets) {
    for (const name of namesOfDataset(one)) names.push(name);
    if (one.change) for (const name of otherNames(event, one)) names.push(name);
  }
  return names;
}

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

function noteChange(row: DatasetRow, { change }: DatasetMention, at: number): void {
  const state = change?.state ?? '';
  if (state === 'DROP') row.droppedAt = laterTime(row.droppedAt, at);
  else row.writtenAt = laterTime(row.writtenAt, at);
  if (/^(OVERWRITE|TRUNCATE|CREATE)$/.test(state)) row.overwrittenAt = laterTime(row.overwrittenAt, at);
  if (state === 'RENAME') row.renamedAt = laterTime(row.renamedAt, at);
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
  const names = events.map(namesIn);
  const spellings = new Map<string, SpellingRow>();
  for (const own of names) for (const spelling of own.map(spellingOf)) spellings.set(spelling.id, spelling);
  if (spellings.size === 0) return events.map(() => []);
  const [rows, spelt] = await together([
    selectDatasets(
      tx,
      'id',
      Array.from(spellings.values(), (one) => one.datasetId),
    ),
    countSpellings(tx, spellings.keys()),
  ]);
  const datasets = byId(rows);
  const [links, renamed] = [[] as SymlinkRow[], new Set<DatasetRow>()];

  const introduced = events.map((event, index) => {
    const [at, fresh] = [event.time.ms, [] as DatasetRow[]];
    for (const name of names[index] ?? []) {
      const dataset = identify(name);
      const row = datasets.get(dataset.id) ?? firstRow(dataset, at);
      if (!datasets.has(row.id)) fresh.push(row);
      datasets.set(row.id, row);
      row.firstSeen = Math.min(row.firstSeen, at);
      row.lastSeen = Math.max(row.lastSeen, at);
    }
    for (const one of event.datasets) {
      const row = required(datasets.get(identify(one.sent).id), 'dataset');
      const { renamedAt } = row;
      if (one.side === 'output' && tookEffect(event) && (event.run ?? one.change)) noteChange(row, one, at);
      if (row.renamedAt !== renamedAt) renamed.add(row);
      for (const alias of otherNames(event, one)) links.push({ datasetId: row.id, aliasId: identify(alias).id });
    }
    return fresh;
  });
  await putDatasets(tx, datasets.values());
  if (spelt < spellings.size) await insertSpellings(tx, spellings.values());
  await linkNames(tx, links, introduced.flat(), [...renamed]);
  return introduced;
}
