import { parse, stringify } from 'lossless-json';
import { isObject } from './facets';
import { jsonText } from './json';
import { maskFacet } from './mask';
import { type Name, nameWithoutSecrets } from './naming';

export interface ShownFacet {
  owner: 'run' | 'job' | 'input' | 'output' | 'dataset';
  dataset: Name | null;
  name: string;
  /** Indented and masked. Numbers keep every digit. */
  json: string;
  sql: string | null;
}

const SHOWN_LENGTH = 50_000;

function facetsOf(holder: unknown, owner: ShownFacet['owner']): ShownFacet[] {
  if (!isObject(holder)) return [];
  const named = owner !== 'run' && owner !== 'job';
  const dataset = named ? nameWithoutSecrets({ namespace: String(holder.namespace), name: String(holder.name) }) : null;
  return [holder.facets, holder.inputFacets, holder.outputFacets]
    .flatMap((facets) => (isObject(facets) ? Object.entries(facets) : []))
    .map(([name, facet]) => {
      const masked = maskFacet(facet, name);
      const json = stringify(masked, undefined, 2) ?? 'null';
      const sql = name === 'sql' && isObject(masked) && typeof masked.query === 'string' ? masked.query : null;
      const shown = json.length > SHOWN_LENGTH ? `${json.slice(0, SHOWN_LENGTH)}\n…` : json;
      return { owner, dataset, name, sql, json: shown };
    });
}

/** Every facet of a stored event, known or not. */
export function shownFacets(bytes: Buffer): ShownFacet[] {
  const event = parse(jsonText(bytes), undefined, { onDuplicateKey: ({ newValue }) => newValue });
  if (!isObject(event)) return [];
  const each = (datasets: unknown, owner: 'input' | 'output'): ShownFacet[] =>
    Array.isArray(datasets) ? datasets.flatMap((dataset) => facetsOf(dataset, owner)) : [];
  return [
    ...facetsOf(event.run, 'run'),
    ...facetsOf(event.job, 'job'),
    ...each(event.inputs, 'input'),
    ...each(event.outputs, 'output'),
    ...facetsOf(event.dataset, 'dataset'),
  ];
}
