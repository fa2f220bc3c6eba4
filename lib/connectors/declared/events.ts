import { isoTime } from '@/lib/base/time';
import { type ColumnSource, columnLineageOf, compose, type Draft, type Part, splitName } from '@/lib/emit/compose';
import type { Declared, DeclaredDataset, DeclaredFlow } from './schema';

function datasetPart(reference: string, datasets: DeclaredDataset[]): Part {
  const { type, columns, tags, properties } = datasets.find(({ name }) => name === reference) ?? {};
  return {
    ...splitName(reference),
    facets: {
      datasetType: type && { datasetType: type.toUpperCase() },
      schema: columns && { fields: columns.map((name) => ({ name })) },
      tags: tags && { tags: Object.entries(tags).flatMap(([key, values]) => values.map((value) => ({ key, value }))) },
      nachweis_properties: properties && { properties },
    },
  };
}

function flowEvent(
  { name, from, to, columns = {}, purpose, legalBasis, recipient, properties }: DeclaredFlow,
  datasets: DeclaredDataset[],
  scope: string,
  by: string,
  withdrawn: boolean,
): Omit<Draft, 'eventTime'> {
  const sourceOf = (source: string): ColumnSource => {
    const dataset = from.find((one) => source.startsWith(`${one}#`));
    return { ...splitName(dataset ?? from[0] ?? ''), field: dataset ? source.slice(dataset.length + 1) : source };
  };
  const columnLineage = columnLineageOf(
    Object.entries(columns).map(([target, sources]) => [target, sources.map(sourceOf)]),
  );
  const facets = {
    nachweis_declared: { by, recipient: (!withdrawn && recipient) || undefined, withdrawn },
    processing: purpose && !withdrawn ? { purpose, legal_basis: legalBasis ?? undefined } : { _deleted: true },
    nachweis_properties: { properties: properties ?? {} },
  };
  const job = { namespace: `declared:${scope}`, name, facets };
  if (withdrawn) return { job };
  const outputs = to
    .map((one) => datasetPart(one, datasets))
    .map((part) => ({ ...part, facets: { ...part.facets, columnLineage } }));
  return { job, inputs: from.map((one) => datasetPart(one, datasets)), outputs };
}

/** The event that states a declaration, or withdraws it. A dataset's comes a moment before, so that its flows have the last word. */
export function declarationEvent(declared: Declared, by: string, at: number, withdrawn: boolean): string | null {
  if (declared.kind === 'flow')
    return compose('declared', {
      eventTime: isoTime(at),
      ...flowEvent(declared.value, declared.datasets, declared.scope, by, withdrawn),
    });
  if (declared.kind === 'system') return null;
  const dataset = datasetPart(declared.value.name, [declared.value]);
  const removed = Object.fromEntries(
    Object.entries(dataset.facets ?? {}).map(([name, facet]) => [name, facet && { _deleted: true }]),
  );
  return compose('declared', {
    eventTime: isoTime(at - 1),
    dataset: withdrawn ? { ...dataset, facets: removed } : dataset,
  });
}
