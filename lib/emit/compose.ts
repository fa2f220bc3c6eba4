// Writes OpenLineage events. This folder imports nothing from the rest of the project.

export interface Named {
  namespace: string;
  name: string;
}

const SPEC = 'https://openlineage.io/spec';

/** Where each facet's schema is. Ours are published under /schemas with these ids. */
const SCHEMAS = {
  parent: `${SPEC}/facets/1-1-0/ParentRunFacet.json`,
  errorMessage: `${SPEC}/facets/1-0-1/ErrorMessageRunFacet.json`,
  jobType: `${SPEC}/facets/2-0-3/JobTypeJobFacet.json`,
  sourceCodeLocation: `${SPEC}/facets/1-0-1/SourceCodeLocationJobFacet.json`,
  sql: `${SPEC}/facets/1-1-0/SQLJobFacet.json`,
  schema: `${SPEC}/facets/1-1-1/SchemaDatasetFacet.json`,
  tags: `${SPEC}/facets/1-0-0/TagsDatasetFacet.json`,
  ownership: `${SPEC}/facets/1-0-1/OwnershipDatasetFacet.json`,
  columnLineage: `${SPEC}/facets/1-2-0/ColumnLineageDatasetFacet.json`,
  symlinks: `${SPEC}/facets/1-0-1/SymlinksDatasetFacet.json`,
  datasetType: `${SPEC}/facets/1-0-0/DatasetTypeDatasetFacet.json`,
  lifecycleStateChange: `${SPEC}/facets/1-0-1/LifecycleStateChangeDatasetFacet.json`,
  lineage: `${SPEC}/facets/1-0-0/LineageFacet.json`,
  processing: 'urn:nachweis:facet:processing:1',
  provenance: 'urn:nachweis:facet:provenance:1',
  nachweis_access: 'urn:nachweis:facet:access:1',
  nachweis_declared: 'urn:nachweis:facet:declared:1',
  nachweis_properties: 'urn:nachweis:facet:properties:1',
};

/** These have the same name on a job as on a dataset, but another schema. */
const JOB_SCHEMAS = {
  ...SCHEMAS,
  tags: `${SPEC}/facets/1-0-0/TagsJobFacet.json`,
  ownership: `${SPEC}/facets/1-0-1/OwnershipJobFacet.json`,
};

/** A facet that is false, null or undefined is left out. */
export type FacetSet = { [Name in keyof typeof SCHEMAS]?: object | false | null | '' };
export type Part = Named & { facets?: FacetSet };

export interface Draft {
  eventType?: 'START' | 'COMPLETE' | 'FAIL' | 'ABORT';
  eventTime: string;
  run?: { runId: string; facets?: FacetSet };
  job?: Part;
  dataset?: Part;
  inputs?: Part[];
  outputs?: Part[];
}

/** The event as JSON. Its producer says what made it. */
export function compose(maker: string, { run, job, dataset, inputs, outputs, ...head }: Draft): string {
  const producer = `urn:nachweis:${maker}`;
  const stamped = <T extends { facets?: FacetSet }>(part: T | undefined, schemas = SCHEMAS): object | undefined =>
    part && {
      ...part,
      facets: Object.fromEntries(
        Object.entries(part.facets ?? {}).flatMap(([name, facet]) =>
          facet ? [[name, { _producer: producer, _schemaURL: schemas[name as keyof FacetSet], ...facet }]] : [],
        ),
      ),
    };
  const schemaURL = `${SPEC}/2-0-2/OpenLineage.json#/$defs/${run ? 'Run' : job ? 'Job' : 'Dataset'}Event`;
  return JSON.stringify({
    ...head,
    producer,
    schemaURL,
    run: stamped(run),
    job: stamped(job, JOB_SCHEMAS),
    dataset: stamped(dataset),
    inputs: inputs?.map((part) => stamped(part)),
    outputs: outputs?.map((part) => stamped(part)),
  });
}

/** `s3://lake/raw/tx`, `bigquery/p.d.t` or `file:///tmp/x`: the namespace ends at the first slash after its host. */
export function splitName(given: string | Named): Named {
  if (typeof given !== 'string') return given;
  if (given.startsWith('file:///')) return { namespace: 'file', name: given.slice('file://'.length) };
  const [, namespace, name] =
    (given.includes('://') ? /^(.+?:\/\/[^/]+)\/(.+)$/s : /^([^/]+)\/(.+)$/s).exec(given) ?? [];
  if (!namespace || !name)
    throw new Error(`"${given}" is not of the form NAMESPACE/NAME, such as s3://lake/raw/orders`);
  return { namespace, name };
}

export type ColumnSource = Named & { field: string };

/** A `columnLineage` facet in which each target column comes directly from its sources. */
export function columnLineageOf(columns: [target: string, sources: ColumnSource[]][]): object | null {
  const known = columns.filter(([, sources]) => sources.length > 0);
  const fields = known.map(([target, sources]) => [
    target,
    { inputFields: sources.map((source) => ({ ...source, transformations: [{ type: 'DIRECT' }] })) },
  ]);
  return known.length > 0 ? { fields: Object.fromEntries(fields) } : null;
}
