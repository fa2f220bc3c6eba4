import { groupBy, indexBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import {
  type DatasetMention,
  type LineageEvent,
  mapSaid,
  type Said,
  type StatedLineage,
} from '@/lib/openlineage/event';
import { foldSystem } from '@/lib/openlineage/fold-systems';
import { type Name, nameWithoutSecrets, schemeOf } from '@/lib/openlineage/naming';
import { identify, nameKey, nameOf, type UsedName } from '../identity';
import { type Resolved, resolveDataset, resolveSent, spellingOf } from './resolve-name';
import type { Rules } from './rules';

export interface ResolvedMention extends DatasetMention {
  partition?: string;
}

/** A name in an event. `use` is set where the name has stood for several tables. */
export type Named = Resolved & { use?: UsedName };

export interface ResolvedDatasets {
  datasets: ResolvedMention[];
  /** The job's own `lineage` facet. */
  lineage: Said<StatedLineage>;
  /** Every dataset name in the event: its inputs and outputs, their other names, and what lineage facets name. */
  names: Named[];
}

function statedNames(stated: Said<StatedLineage>): Name[] {
  if (!stated) return [];
  const names = new Map<string, Name>();
  for (const { target, sources } of stated) {
    names.set(nameKey(target), target);
    for (const { from } of sources) names.set(nameKey(from), from);
  }
  return [...names.values()];
}

/** A START only means to change a dataset, and a FAIL may not have. */
export const tookEffect = ({ type }: Pick<LineageEvent, 'type'>): boolean =>
  type === null || type === 'COMPLETE' || type === 'OTHER';

export function renamedFrom(event: Pick<LineageEvent, 'type'>, { change }: DatasetMention): Name | null {
  return change?.state === 'RENAME' && tookEffect(event) ? change.previous : null;
}

const bare = (name: string): string => name.replace(/["`[\]]/g, '').toLowerCase();
const tableKey = ({ dataset }: Resolved): string => `${dataset.namespace} ${bare(dataset.name).split('.').at(-1)}`;

/** A SQL parser names a table as the query did, perhaps without its database. It means one that the run touched. */
function completed(sent: Name, source: Resolved, touched: Map<string, Resolved[]>, target?: Resolved): Resolved {
  const { namespace, name } = source.dataset;
  const fitting = (touched.get(tableKey(source)) ?? []).filter(({ dataset }) =>
    `.${bare(dataset.name)}`.endsWith(`.${bare(name)}`),
  );
  const [only, ...others] = uniqueBy(fitting, ({ dataset }) => dataset.id);
  if (only) return others.length === 0 ? { ...spellingOf(sent, only.dataset), unfolded: only.unfolded } : source;
  // A query in PostgreSQL cannot leave its database.
  const database = target?.dataset.namespace === namespace && /^([^.]+)\.[^.]+\.[^.]+$/.exec(target.dataset.name)?.[1];
  return database && schemeOf(namespace) === 'postgres' && name.split('.').length === 2
    ? spellingOf(sent, { namespace, name: `${database}.${name}` })
    : source;
}

function restated(stated: Said<StatedLineage>, rename: (sent: Name) => Name): Said<StatedLineage> {
  return mapSaid(stated, (entries) =>
    entries.map(({ target, sources }) => ({
      target: rename(target),
      sources: sources.map((source) => ({ ...source, from: rename(source.from) })),
    })),
  );
}

type Renaming = Map<string, Named>;

function renamer(renaming: Renaming): (sent: Name) => Name {
  return (sent) => {
    const named = renaming.get(nameKey(sent));
    return named ? (named.use ?? named.dataset) : sent;
  };
}

function renamed(mention: DatasetMention, renaming: Renaming): ResolvedMention {
  const rename = renamer(renaming);
  const { sent, symlinks, change, lineage, columnLineage } = mention;
  const part = renaming.get(nameKey(sent))?.part ?? null;
  // The name that a table leaves is the plain one: each use of it is tied to a rename by its time.
  const previous = change?.previous && (renaming.get(nameKey(change.previous))?.dataset ?? change.previous);
  return {
    ...mention,
    sent: rename(sent),
    partition: part ?? undefined,
    symlinks: symlinks.map(rename),
    // Dropping or overwriting one day leaves the others.
    change: change && (part === null || change.state === 'RENAME') ? { ...change, previous: previous ?? null } : null,
    replacedBy: part === null ? mention.replacedBy : undefined,
    lineage: restated(lineage, rename),
    columnLineage: restated(columnLineage, rename),
  };
}

/** The event's datasets under the names that they go by. `job` is its own, resolved already. */
export function resolveDatasetsOf(event: LineageEvent, rules: Rules, job: Name | undefined): ResolvedDatasets {
  const names: Named[] = [];
  const renaming: Renaming = new Map();
  const note = (sent: Name, named: Named): void => {
    names.push(named);
    if (named.use || named.part !== null || named.dataset.id !== identify(sent).id) renaming.set(nameKey(sent), named);
  };
  const used = (resolved: Resolved): Named =>
    job && rules.reused.has(resolved.dataset.id) ? { ...resolved, use: useOf(resolved, event, rules, job) } : resolved;
  const resolve = (sent: Name, lasts: boolean): Named => {
    const resolved = resolveSent(sent, rules);
    if (resolved.scratch) return lasts || !job ? resolveDataset(sent, rules, true) : ownScratch(sent, resolved, job);
    return used(resolved);
  };

  for (const mention of event.datasets) {
    const previous = renamedFrom(event, mention);
    for (const sent of [mention.sent, ...mention.symlinks]) note(sent, resolve(sent, mention.symlinks.length > 0));
    if (previous) note(previous, resolve(previous, false));
  }
  const touched = [...names];
  const bySpelling = indexBy(touched, ({ spelling }) => nameKey(spelling));
  const ids = new Set(touched.map(({ dataset }) => dataset.id));
  let byTable: Map<string, Resolved[]> | undefined;
  const resolveStated = (sent: Name, target?: Name): Named => {
    const source = resolveSent(sent, rules);
    const same = bySpelling.get(nameKey(source.spelling));
    if (same || source.scratch || ids.has(source.dataset.id)) return same ?? resolve(sent, false);
    byTable ??= groupBy(touched, tableKey);
    return used(completed(sent, source, byTable, target && resolveSent(target, rules)));
  };
  for (const { sent: target, lineage, columnLineage } of event.datasets)
    for (const sent of [...statedNames(lineage), ...statedNames(columnLineage)])
      note(sent, resolveStated(sent, target));
  for (const sent of statedNames(event.job?.lineage)) note(sent, resolveStated(sent));

  if (renaming.size === 0) return { datasets: event.datasets, lineage: event.job?.lineage, names };
  const datasets = event.datasets.map((mention) => renamed(mention, renaming));
  return { datasets, lineage: restated(event.job?.lineage, renamer(renaming)), names };
}

/** Two pipelines may both write to `tmp/*`. Each job's is its own, until a shared spelling ties it to another's. */
function ownScratch(sent: Name, { dataset, part }: Resolved, job: Name): Named {
  const plain = foldSystem(nameWithoutSecrets(sent));
  return {
    ...spellingOf(sent, { ...dataset, name: `${dataset.name} (${job.name})` }, plain),
    part,
    scratch: true,
    unfolded: plain.name,
  };
}

/** Runs of one job with the same other datasets use a name in the same way. */
function useOf({ dataset }: Resolved, event: LineageEvent, rules: Rules, job: Name): UsedName {
  const beside = sortedSet(event.datasets.map(({ sent }) => resolveSent(sent, rules).dataset.id));
  return { ...nameOf(dataset), use: digest(nameOf(job), beside) };
}
