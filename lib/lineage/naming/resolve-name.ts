import type { SpellingRow } from '@/db/queries/spellings';
import { sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { oncePer } from '@/lib/base/memo';
import { foldJobName, foldSeries } from '@/lib/openlineage/fold-series';
import { foldSystem, impliedAliases } from '@/lib/openlineage/fold-systems';
import { canonicalName, type Name, nameWithoutSecrets, spelledName } from '@/lib/openlineage/naming';
import { datasetIdOf, type Identified, identifyDataset, jobIdOf, nameKey, nameOf } from '../identity';
import { oncePerName } from '../name-memo';
import type { Rules } from './rules';

/** A dataset's name as it was sent, and what it stands for. */
export interface Resolved {
  dataset: Identified;
  spelling: SpellingRow;
  /** The ids that it has or had under other rules. */
  formerIds: string[];
  aliases: Name[];
  /** It names one partition, day or file of the dataset, and this says which apart from its dates. */
  part: string | null;
  scratch: boolean;
  /** The name without its stars. The dataset goes by it for as long as no other has come. */
  unfolded?: string;
}

/** `sent` as one more spelling of `name`. */
export function spellingOf(sent: Name, name: Name, ...others: Name[]): Resolved {
  const { environment } = sent;
  const dataset = identifyDataset({ ...name, environment });
  const clean = nameWithoutSecrets(sent);
  const former = [spelledName(sent), canonicalName(sent), ...others].map((one) => datasetIdOf({ ...one, environment }));
  return {
    dataset,
    spelling: {
      id: digest(clean.namespace, clean.name, dataset.id),
      datasetId: dataset.id,
      namespace: clean.namespace,
      name: clean.name,
    },
    formerIds: sortedSet(former).filter((id) => id !== dataset.id),
    aliases: [],
    part: null,
    scratch: false,
  };
}

/** A path that `lasts` is a table's own folder. */
export function resolveDataset(sent: Name, rules: Rules, lasts: boolean = false): Resolved {
  const clean = nameWithoutSecrets(sent);
  const plain = foldSystem(clean);
  const series = foldSeries(plain, lasts);
  const folded = { ...plain, name: series.name };
  const rule = rules.ruleFor('dataset', clean, plain, folded);
  if (rule?.effect === 'apart') return spellingOf(sent, clean, canonicalName(folded));
  const name = rule ? { ...plain, name: rule.name } : folded;
  return {
    ...spellingOf(sent, name, plain, canonicalName(folded)),
    unfolded: !rule && name.name.includes('*') ? plain.name : undefined,
    aliases: impliedAliases(name).map((alias) => nameOf({ ...alias, environment: sent.environment })),
    // Names that a person made one may differ in what they hold.
    part: name.name === plain.name ? null : rule ? series.name + series.partition : series.partition,
    scratch: !rule && series.scratch,
  };
}

const resolverUnder = oncePer((rules: Rules) =>
  oncePerName(
    2 ** 21,
    (sent) => resolveDataset(sent, rules),
    // A partition's name is new with every run, and would only push the others out.
    ({ part }) => part === null,
  ),
);

/** `resolveDataset`, remembered. */
export function resolveSent(sent: Name, rules: Rules): Resolved {
  return resolverUnder(rules)(sent);
}

export interface ResolvedJob {
  name: Name;
  formerIds: string[];
}

/** `runIds` are those of the run and its parents. Where `idsVary`, the name was made from the run's paths. */
export function resolveJob(sent: Name, rules: Rules, runIds: string[] = [], idsVary: boolean = false): ResolvedJob {
  const clean = nameWithoutSecrets(sent);
  const folded = { ...clean, name: foldJobName(clean.name, runIds, idsVary) };
  // Jobs that are nothing but a date or an id have nothing in common that shows.
  const standard = /\p{L}/u.test(folded.name) ? folded : clean;
  const rule = rules.ruleFor('job', clean, standard);
  const name = !rule ? standard : rule.effect === 'apart' ? clean : { ...clean, name: rule.name };
  if (nameKey(name) === nameKey(sent) && nameKey(standard) === nameKey(sent)) return { name: sent, formerIds: [] };
  return { name, formerIds: sortedSet([sent, clean, standard].map(jobIdOf)).filter((id) => id !== jobIdOf(name)) };
}
