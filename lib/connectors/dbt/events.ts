import { groupBy, indexBy, sortBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { compose, type Draft, type FacetSet, type Named } from '@/lib/emit/compose';
import { runIdFor } from '../made-events';
import type { DbtNode, Exposure, Labelled, Manifest } from './manifest';

interface Tag {
  key: string;
  value: string;
  field?: string;
}

/** What a node reads once ephemeral models are seen through, and what those say about the data. */
interface Upstream {
  relations: Set<string>;
  tags: Map<string, Tag>;
}

type Statement = Omit<Draft, 'eventTime'>;

export interface ManifestOptions {
  /** The warehouse's namespace. It comes from the profile, so the manifest does not hold it. */
  namespace: string;
  /** The job that is already known to build this relation. */
  jobOf(relation: string): Named | undefined;
  /** Reports each model as a run that a `parent` started, with new jobs in `namespace`. */
  runs?: { namespace?: string; parent?: Named };
}

const JOB_NAMESPACE = 'dbt';
const PURPOSE = /(purposes?|zweck|data_use)($|\s*[:=])/i;
/** These say why a step runs and who answers for it. Unlike a category, they do not travel with the data. */
const ABOUT_THE_STEP = /(purposes?|zweck|data_use|(legal|lawful)[_ -]?bas[ie]s|rechtsgrundlage|owners?)($|\s*[.:=])/i;
/** dbt-ol uses the adapter's own name as the scheme, but for these. */
const SCHEMES = new Map([
  ['athena', 'awsathena'],
  ['fabric', 'fabric-warehouse'],
  ['glue', 'arn'],
  ['sqlserver', 'mssql'],
]);

const dotted = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('.');
const isEphemeral = (node: DbtNode): boolean => node.config?.materialized === 'ephemeral';
const parentsOf = (node: DbtNode | Exposure): string[] => sortedSet(node.depends_on?.nodes ?? []);
/** dbt's order changes from one parse to the next. */
const inOrder = <T>(entries: Record<string, T>): [string, T][] => sortBy(Object.entries(entries), ([id]) => id);
const nodesOf = ({ nodes, sources }: Manifest): [string, DbtNode][] => [...inOrder(nodes), ...inOrder(sources)];

/** dbt-ol names a source by its `name` even where the table is called otherwise. Other tools see the table. */
function relationOf({ database, schema, identifier, alias, name }: DbtNode): string {
  return dotted(database, schema, identifier ?? alias ?? name);
}

/** The names of the tables and views that the project builds or reads. */
export function relationsOf(manifest: Manifest): string[] {
  return sortedSet(nodesOf(manifest).flatMap(([, node]) => (isEphemeral(node) ? [] : relationOf(node))));
}

export function schemeOfAdapter({ metadata }: Manifest): string {
  const adapter = metadata.adapter_type?.toLowerCase() ?? 'unknown';
  return SCHEMES.get(adapter) ?? adapter;
}

/** As in dbt, a more specific key replaces the whole value of a more general one. */
function metaOf({ source_meta, config, meta }: Labelled): Record<string, unknown> {
  return { ...source_meta, ...config?.meta, ...meta };
}

function flatten(key: string, value: unknown): Tag[] {
  if (value === null || value === undefined) return [];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(key, item));
  if (typeof value !== 'object') return [{ key, value: String(value) }];
  return Object.entries(value).flatMap(([inner, item]) => flatten(dotted(key, inner), item));
}

function tagsOf(part: Labelled): Tag[] {
  const plain = [...(part.tags ?? []), ...(part.config?.tags ?? [])].map((key) => ({ key, value: 'true' }));
  return [...flatten('', metaOf(part)), ...plain].filter(({ key }) => key.trim());
}

function columnsOf({ columns = {} }: DbtNode): (NonNullable<DbtNode['columns']>[string] & { name: string })[] {
  return Object.entries(columns).map(([key, column]) => ({ ...column, name: column.name ?? key }));
}

function columnTagsOf(node: DbtNode): Tag[] {
  return columnsOf(node).flatMap((column) => tagsOf(column).map((tag) => ({ ...tag, field: column.name })));
}

const identityOf = ({ field = '', key, value }: Tag): string => JSON.stringify([field, key, value]);
const tagsFacet = (tags: Tag[]): object => ({ tags: sortBy(uniqueBy(tags, identityOf), identityOf) });

/** A denial is not handed on: one harmless column or step says nothing about the table that it ends up in. */
function handedOn(node: DbtNode): Tag[] {
  return [...tagsOf(node), ...columnTagsOf(node)]
    .filter(({ key, value }) => !ABOUT_THE_STEP.test(key) && value.toLowerCase() !== 'false')
    .map(({ key, value }) => ({ key, value }));
}

/**
 * Each ephemeral model is walked once, and only one with several readers keeps a result of its own, so a long chain
 * is not copied at every link. There is no recursion for such a chain to overflow.
 */
function upstreamFinder(nodes: Map<string, DbtNode>, exposures: Exposure[]): (node: DbtNode | Exposure) => Upstream {
  const readers = groupBy([...nodes.values(), ...exposures].flatMap(parentsOf), (id) => id);
  const walked = new Map<string, Upstream>();
  const empty = (): Upstream => ({ relations: new Set(), tags: new Map() });
  const merge = (into: Upstream, from: Upstream): void => {
    if (into === from) return;
    for (const relation of from.relations) into.relations.add(relation);
    for (const [identity, tag] of from.tags) into.tags.set(identity, tag);
  };
  return (start) => {
    const result = empty();
    const path = [{ left: parentsOf(start), found: result }];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const id = step.left.pop();
      if (id === undefined) {
        path.pop();
        merge(path.at(-1)?.found ?? result, step.found);
        continue;
      }
      const node = nodes.get(id);
      const known = walked.get(id);
      if (known) merge(step.found, known);
      else if (node && isEphemeral(node)) {
        const found = readers.get(id)?.length === 1 ? step.found : empty();
        for (const tag of handedOn(node)) found.tags.set(identityOf(tag), tag);
        walked.set(id, found);
        path.push({ left: parentsOf(node), found });
      } else if (node) step.found.relations.add(relationOf(node));
    }
    return result;
  };
}

/** An owner is a text, a list, or a name with addresses. An address is preferred, since it reaches someone. */
function ownerNames(owner: unknown): string[] {
  if (Array.isArray(owner)) return owner.flatMap(ownerNames);
  if (typeof owner === 'string') return owner.trim() ? [owner] : [];
  if (typeof owner !== 'object' || owner === null) return [];
  const { email, name } = owner as Record<string, unknown>;
  return firstOwners(email, name);
}

function firstOwners(...candidates: unknown[]): string[] {
  return candidates.map(ownerNames).find((names) => names.length > 0) ?? [];
}

function ownershipFacet(names: string[]): object | false {
  return names.length > 0 && { owners: sortedSet(names).map((name) => ({ name })) };
}

const jobType = (type: string): object => ({ processingType: 'BATCH', integration: 'DBT', jobType: type });

/** The name under which `dbt-ol build` will report this node, so that its runs join the same job. */
function defaultJob(id: string, { database, schema }: DbtNode, namespace: string = JOB_NAMESPACE): Named {
  const suffix = id.startsWith('snapshot.') ? 'build.snapshot' : 'build.run';
  return { namespace, name: dotted(database, schema, id.slice(id.indexOf('.') + 1), suffix) };
}

function exposureDataset(project: string, { url = '', name }: Exposure): Named {
  const address = /^https?:/i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
  // Some tools route by fragment. With no path, all their dashboards would become one.
  const path = address?.pathname.replace(/^\/|\/$/g, '');
  return { namespace: address?.origin ?? `dbt://${project}`, name: path || name };
}

function exposureStatement(project: string, id: string, exposure: Exposure, inputs: Named[]): Statement {
  const facets = {
    jobType: jobType('EXPOSURE'),
    tags: tagsFacet(tagsOf(exposure)),
    ownership: ownershipFacet(ownerNames(exposure.owner)),
  };
  const datasetType = { datasetType: exposure.type?.toUpperCase() ?? 'DASHBOARD' };
  return {
    job: { namespace: JOB_NAMESPACE, name: id, facets },
    inputs,
    outputs: [{ ...exposureDataset(project, exposure), facets: { datasetType } }],
  };
}

/** `nodes` all stand for one relation. */
function datasetFacets(nodes: DbtNode[], inherited: Tag[], ownersOf: (node: DbtNode) => string[]): FacetSet {
  const fields = [...groupBy(nodes.flatMap(columnsOf), ({ name }) => name)].map(([name, columns]) => ({
    name,
    type: columns.find(({ data_type }) => data_type)?.data_type,
    description: columns.find(({ description }) => description)?.description,
  }));
  const isView = nodes.some(({ config }) => config?.materialized?.endsWith('view'));
  return {
    // Tags and owners are sent even if empty, so that one which was removed is taken back.
    tags: tagsFacet([...nodes.flatMap(tagsOf), ...nodes.flatMap(columnTagsOf), ...inherited]),
    schema: fields.length > 0 && { fields },
    ownership: ownershipFacet(nodes.flatMap(ownersOf)) || { owners: [] },
    datasetType: { datasetType: isView ? 'VIEW' : 'TABLE' },
  };
}

/** What the project says about its data, as events. The same manifest gives the same bytes. */
export function manifestEvents(manifest: Manifest, { namespace, jobOf, runs }: ManifestOptions): string[] {
  const { metadata, exposures } = manifest;
  const nodes = nodesOf(manifest);
  const upstreamOf = upstreamFinder(new Map(nodes), Object.values(exposures));
  const groups = indexBy(Object.values(manifest.groups), ({ name }) => name);
  const ownersOf = (node: DbtNode): string[] =>
    firstOwners(metaOf(node).owner, groups.get(node.config?.group ?? node.group ?? '')?.owner);
  const datasets = (relations: Iterable<string>): Named[] => sortedSet(relations).map((name) => ({ namespace, name }));
  // A source may name a table that another node has too. Two events would take back each other's tags.
  const tables = nodes.filter(([, node]) => !isEphemeral(node));
  const relations = groupBy(tables, ([, node]) => relationOf(node));
  // dbt-ol's name for a source is one more name of its table, unless it could mean another.
  const namesakes = groupBy(Object.values(manifest.sources), (one) => dotted(one.database, one.schema, one.name));
  const described = [...relations].flatMap(([name, entries]): Statement[] => {
    const members = entries.map(([, node]) => node);
    const built = entries.find(([id]) => /^(model|snapshot)\./.test(id));
    const reported = sortedSet(
      members.filter((one) => one.identifier).map((one) => dotted(one.database, one.schema, one.name)),
    );
    const identifiers = datasets(reported.filter((one) => !relations.has(one) && namesakes.get(one)?.length === 1));
    const symlinks = identifiers.length > 0 && { identifiers: identifiers.map((one) => ({ ...one, type: 'TABLE' })) };
    if (!built)
      return [{ dataset: { namespace, name, facets: { ...datasetFacets(members, [], ownersOf), symlinks } } }];
    const [id, node] = built;
    const upstream = upstreamOf(node);
    const tags = tagsOf(node);
    const facets = datasetFacets(members, [...upstream.tags.values()], ownersOf);
    const inputs = datasets(upstream.relations).filter((input) => input.name !== name);
    const job =
      jobOf(name) ??
      (runs || tags.some(({ key }) => PURPOSE.test(key)) ? defaultJob(id, node, runs?.namespace) : undefined);
    // A new job with no purpose would only wait in the inbox, so the dataset states its own lineage.
    const lineage = !job && { inputs: inputs.map((input) => ({ type: 'DATASET', ...input })) };
    const dataset = { namespace, name, facets: { ...facets, lineage, symlinks } };
    if (!job) return [{ dataset }];
    const jobFacets = { jobType: jobType('MODEL'), tags: !runs && tagsFacet(tags) };
    const building = {
      job: { namespace: job.namespace, name: job.name, facets: jobFacets },
      inputs,
      outputs: datasets([name]),
    };
    if (!runs) return [{ dataset }, building];
    const parent = runs.parent && { job: runs.parent, run: { runId: runIdFor(runs.parent, metadata.generated_at) } };
    const run = { runId: runIdFor(id, metadata.generated_at), facets: { parent, tags: tagsFacet(tags) } };
    return [{ dataset }, { eventType: 'COMPLETE', run, ...building }];
  });

  const exposed = inOrder(exposures).map(([id, exposure]) => {
    // Before v10 the project's name is only in the ids.
    const project = metadata.project_name ?? id.split('.')[1] ?? 'project';
    return exposureStatement(project, id, exposure, datasets(upstreamOf(exposure).relations));
  });
  return [...described, ...exposed].map((statement) =>
    compose('dbt-manifest', { eventTime: metadata.generated_at, ...statement }),
  );
}
