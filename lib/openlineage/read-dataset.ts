import { z } from 'zod';
import { uniqueBy } from '@/lib/base/collections';
import { type DatasetMention, type Field, isWarning, mapSaid, type Warning } from './event';
import { facetReader } from './facet-reader';
import { isObject, type SchemaField } from './facets';
import { maskSecrets } from './mask';
import { fromColumnLineage, fromDatasetLineage } from './stated-lineage';
import { readOwners, readTags } from './tags';
import { filledText } from './text';
import type { UnreadFacets } from './unread-facets';

const identity = z.object({ namespace: filledText, name: filledText });

function flatten(fields: SchemaField[], prefix = ''): Field[] {
  return fields.flatMap(({ name, type, description, fields: nested }) => [
    { name: prefix + name, type, description: description && maskSecrets(description) },
    ...flatten(nested ?? [], `${prefix}${name}.`),
  ]);
}

function describe(
  { share }: UnreadFacets,
  raw: unknown,
  side: DatasetMention['side'],
  path: string,
  warnings: Warning[],
): DatasetMention[] {
  const name = identity.safeParse(raw).data;
  if (!name || !isObject(raw)) {
    warnings.push({ code: 'dataset-malformed', values: { path } });
    return [];
  }
  const facets = facetReader(raw.facets, `${path}.facets`, warnings);
  const ofThisRun = facetReader(raw[`${side}Facets`], `${path}.${side}Facets`, warnings);
  // The standard puts assertions in `inputFacets`; dbt puts them in `facets`.
  const assertions = [ofThisRun, facets].flatMap((reader) => reader.read('dataQualityAssertions')?.assertions ?? []);
  const [sent, written] = [share(name), side === 'output'];
  const change = facets.read('lifecycleStateChange');
  return [
    {
      side,
      sent,
      facets: share(facets.present),
      schema: mapSaid(facets.read('schema'), ({ fields }) =>
        share(JSON.stringify(uniqueBy(flatten(fields), (field) => field.name))),
      ),
      tags: mapSaid(facets.read('tags'), (facet) => share(readTags(facet))),
      owners: mapSaid(facets.read('ownership'), readOwners),
      symlinks: share(facets.read('symlinks')?.identifiers ?? []),
      type: mapSaid(facets.read('datasetType'), ({ datasetType }) => datasetType.toLowerCase()),
      change:
        change && written
          ? { state: change.lifecycleStateChange.toUpperCase(), previous: change.previousIdentifier ?? null }
          : null,
      lineage: written
        ? mapSaid(facets.read('datasetLineage', 'lineage'), (facet) => fromDatasetLineage(sent, facet))
        : undefined,
      columnLineage: written
        ? mapSaid(facets.read('columnLineage'), (facet) => fromColumnLineage(sent, facet, share))
        : undefined,
      failedChecks: share(
        assertions
          .filter((assertion) => !assertion.success)
          .map(({ assertion, column, expected, actual, severity }) => ({
            name: assertion,
            column,
            expected,
            actual: actual ?? null,
            measured: actual !== undefined,
            warns: isWarning(severity),
          })),
      ),
    },
  ];
}

export function readDataset(
  unread: UnreadFacets,
  raw: unknown,
  side: DatasetMention['side'],
  path: string,
  warnings: Warning[],
): DatasetMention[] {
  if (!isObject(raw)) return describe(unread, raw, side, path, warnings);
  const ofThisRun = side === 'input' ? raw.inputFacets : raw.outputFacets;
  // Of a run's own facets only the assertions are read. Its row counts differ every time.
  const assertions = isObject(ofThisRun) ? ofThisRun.dataQualityAssertions : ofThisRun;
  const owner = [side, raw.namespace, raw.name, assertions && isObject(ofThisRun), assertions];
  return unread.readOnce(owner, raw.facets, warnings, (facets) =>
    describe(unread, { ...raw, facets }, side, path, warnings),
  );
}

export function readDatasets(
  unread: UnreadFacets,
  raw: unknown,
  side: DatasetMention['side'],
  warnings: Warning[],
): DatasetMention[] {
  if (Array.isArray(raw))
    return raw.flatMap((dataset, index) => readDataset(unread, dataset, side, `${side}s.${index}`, warnings));
  if (raw !== undefined && raw !== null) warnings.push({ code: 'dataset-malformed', values: { path: `${side}s` } });
  return [];
}
