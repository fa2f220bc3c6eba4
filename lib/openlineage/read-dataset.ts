import { z } from 'zod';
import { uniqueBy } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { boundedMemo } from '@/lib/base/memo';
import { type DatasetMention, type Field, mapSaid, type Warning } from './event';
import { facetReader } from './facet-reader';
import { isObject, type SchemaField } from './facets';
import { fromColumnLineage, fromDatasetLineage } from './stated-lineage';
import { filledText } from './text';

const identity = z.object({ namespace: filledText, name: filledText });

function flatten(fields: SchemaField[], prefix = ''): Field[] {
  return fields.flatMap(({ name, type, description, fields: nested }) => [
    { name: prefix + name, type, description },
    ...flatten(nested ?? [], `${prefix}${name}.`),
  ]);
}

function describe(raw: unknown, side: DatasetMention['side'], path: string, warnings: Warning[]): DatasetMention[] {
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
  return [
    {
      side,
      sent,
      facets: facets.present,
      fields: mapSaid(facets.read('schema'), ({ fields }) => uniqueBy(flatten(fields), (field) => field.name)),
      tags: mapSaid(facets.read('tags'), ({ tags }) => tags),
      symlinks: facets.read('symlinks')?.identifiers ?? [],
      type: mapSaid(facets.read('datasetType'), ({ datasetType }) => datasetType.toLowerCase()),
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
        .map(({ assertion, column, expected, actual }) => ({ name: assertion, column, expected, actual })),
    },
  ];
}

/** Measured in the length of the JSON that was read. */
const described = boundedMemo<DatasetMention[]>(2 ** 24);

/** Run after run describes a dataset alike. Such events share one result, and with it all that is worked out from it. */
export function readDataset(
  raw: unknown,
  side: DatasetMention['side'],
  path: string,
  warnings: Warning[],
): DatasetMention[] {
  if (!isObject(raw)) return describe(raw, side, path, warnings);
  const ofThisRun = raw[`${side}Facets`];
  const read = isObject(ofThisRun) ? ofThisRun.dataQualityAssertions : ofThisRun;
  const text = JSON.stringify([side, raw.namespace, raw.name, raw.facets, isObject(ofThisRun), read]);
  const [key, before] = [sha256(text), warnings.length];
  const known = described.get(key);
  if (known) return known;
  const mentions = describe(raw, side, path, warnings);
  if (warnings.length === before) described.set(key, mentions, text.length);
  return mentions;
}

export function readDatasets(raw: unknown, side: DatasetMention['side'], warnings: Warning[]): DatasetMention[] {
  if (Array.isArray(raw))
    return raw.flatMap((dataset, index) => readDataset(dataset, side, `${side}s.${index}`, warnings));
  if (raw !== undefined && raw !== null) warnings.push({ code: 'dataset-malformed', values: { path: `${side}s` } });
  return [];
}
