import { isObject } from './facets';
import { parseJson } from './json';
import { withoutSecretsIn } from './secrets';

const ERASED = '[erased]';

/** The facets that projections are made of. Any other shrinks to its name. */
const STRUCTURAL =
  /^(processing|tags|jobType|sourceCodeLocation|parent|cordata_provenance|gitProvenance|provenance|test|dataQualityAssertions|schema|symlinks|columnLineage|lineage|lifecycleStateChange|datasetType|dbt_model|ownership|nachweis_\w+)$/;
/** Within those, what can quote data. */
const QUOTING =
  /^(expected|actual|content|params|messages?|errors?|details?|reason|samples?|comment|notes?|sql|query|description|transformationDescription|_producer|_schemaURL)$/;

const mapValues = (
  value: Record<string, unknown>,
  map: (part: unknown, key: string) => unknown,
): Record<string, unknown> => Object.fromEntries(Object.entries(value).map(([key, part]) => [key, map(part, key)]));

function withoutQuotes(value: unknown, describes: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutQuotes(item, describes));
  // A column may be named like one of these keys, and then holds an object.
  const quotes = (part: unknown, key: string): boolean =>
    QUOTING.test(key) &&
    !(describes && key === 'description') &&
    !(isObject(part) && (part.inputFields ?? part.inputs));
  return isObject(value)
    ? mapValues(value, (part, key) =>
        quotes(part, key) ? (key === 'actual' ? null : undefined) : withoutQuotes(part, describes),
      )
    : value;
}

function redactedFacet(facet: unknown, name: string): unknown {
  if (!isObject(facet)) return null;
  if (facet._deleted === true) return { _deleted: true };
  if (STRUCTURAL.test(name)) return withoutQuotes(facet, name === 'schema');
  if (/^airflow(DagRun)?$/.test(name) && isObject(facet.dag)) return { dag: { tags: facet.dag.tags }, erased: true };
  return name === 'errorMessage' ? { message: ERASED } : name === 'sql' ? { query: ERASED } : { erased: true };
}

function redactedPart(part: unknown): unknown {
  if (Array.isArray(part)) return part.map(redactedPart);
  if (!isObject(part)) return undefined;
  return mapValues(part, (value, key) => {
    if (/^(namespace|name|runId)$/.test(key)) return value;
    return /^(facets|inputFacets|outputFacets)$/.test(key) && isObject(value)
      ? mapValues(value, redactedFacet)
      : undefined;
  });
}

/** An event without its free text, as JSON. It projects as the event did. */
export function redactEvent(bytes: Buffer): string {
  const event = withoutSecretsIn(parseJson(bytes)) as Record<string, unknown>;
  const kept = mapValues(event, (value, key) => {
    if (key === 'eventTime' || key === 'eventType') return value;
    // Who sent it decides whose tags it replaces.
    if (key === 'producer') return typeof value === 'string' && value ? value : 'nachweis:outline';
    if (key === 'schemaURL') return String(value).endsWith('JobEvent') ? 'JobEvent' : undefined;
    return /^(run|job|dataset|inputs|outputs)$/.test(key) ? redactedPart(value) : undefined;
  });
  return JSON.stringify({ producer: 'nachweis:outline', ...kept });
}
