import { z } from 'zod';
import { type DatasetMention, type Field, isWarning, mapSaid, type Warning } from './event';
import { facetReader } from './facet-reader';
import { isObject, type SchemaField } from './facets';
import { maskSecrets } from './mask';
import { fromColumnLineage, fromDatasetLineage } from './stated-lineage';
import { readOwners, readTags } from './tags';
import { filledText } from './text';

const identity = z.compile(z.object({ namespace: filledText, name: filledText }));

/** By name, nested ones with their path. Of two with one name, the last counts. */
function flatten(fields: SchemaField[], prefix = '', flat = new Map<string, Field>()): Map<string, Field> {
  for (const { name: own, type, description, fields: nested } of fields) {
    const name = prefix + own;
    flat.set(name, { name, type, description: description && maskSecrets(description) });
    if (nested) flatten(nested, `${name}.`, flat);
  }
  return flat;
}

function replacement(state: string, materialized: string, type: string): DatasetMention['replacedBy'] {
  if (/^(TRUNCATE|DROP)$/i.test(state)) return 'nothing';
  if (!/^(table|view)$/.test(materialized) && !/^(OVERWRITE|CREATE)$/i.test(state)) return undefined;
  return materialized === 'view' || type === 'view' ? 'view' : 'content';
}

export function readDataset(
  raw: unknown,
  side: DatasetMention['side'],
  path: string,
  warnings: Warning[],
): DatasetMention[] {
  const sent = identity.safeParse(raw).data;
  if (!sent || !isObject(raw)) {
    warnings.push({ code: 'dataset-malformed', values: { path } });
    return [];
  }
  const facets = facetReader(raw.facets, `${path}.facets`, warnings);
  const ofThisRun = facetReader(raw[`${side}Facets`], `${path}.${side}Facets`, warnings);
  // The standard puts assertions in `inputFacets`; dbt puts them in `facets`.
  const assertions = [ofThisRun, facets].flatMap((reader) => reader.read('dataQualityAssertions')?.assertions ?? []);
  const written = side === 'output';
  const change = facets.read('lifecycleStateChange');
  const type = mapSaid(facets.read('datasetType'), ({ datasetType }) => datasetType.toLowerCase());
  const materialized = facets.read('dbt_model')?.config?.materialized ?? '';
  return [
    {
      side,
      sent,
      facets: facets.present,
      schema: mapSaid(facets.read('schema'), ({ fields }) => JSON.stringify([...flatten(fields).values()])),
      tags: mapSaid(facets.read('tags'), (facet) => readTags(facet)),
      owners: mapSaid(facets.read('ownership'), readOwners),
      symlinks: facets.read('symlinks')?.identifiers ?? [],
      type,
      replacedBy: written ? replacement(change?.lifecycleStateChange ?? '', materialized, type ?? '') : undefined,
      change:
        change && written
          ? { state: change.lifecycleStateChange.toUpperCase(), previous: change.previousIdentifier ?? null }
          : null,
      lineage: written
        ? mapSaid(facets.read('datasetLineage', 'lineage'), (facet) => fromDatasetLineage(sent, facet))
        : undefined,
      columnLineage: written
        ? mapSaid(facets.read('columnLineage'), (facet) => fromColumnLineage(sent, facet))
        : undefined,
      failedChecks: assertions
        .filter((assertion) => !assertion.success)
        .map(({ assertion, column, expected, actual, severity }) => ({
          name: assertion,
          column,
          expected,
          actual: actual ?? null,
          measured: actual !== undefined,
          warns: isWarning(severity),
        })),
    },
  ];
}

export function readDatasets(raw: unknown, side: DatasetMention['side'], warnings: Warning[]): DatasetMention[] {
  if (Array.isArray(raw))
    return raw.flatMap((dataset, index) => readDataset(dataset, side, `${side}s.${index}`, warnings));
  if (raw !== undefined && raw !== null) warnings.push({ code: 'dataset-malformed', values: { path: `${side}s` } });
  return [];
}
