export const WAREHOUSE = 'postgres://db.example.com:5432';

export const uuid = (number) => `0199a000-0000-7000-8000-${String(number).padStart(12, '0')}`;
export const minute = (number) => new Date(Date.UTC(2026, 2, 2, 10, number)).toISOString();

/** `tags` is written "subject_type=customer retention=3y". */
export function dataset(name, { namespace = WAREHOUSE, tags = '', columns = '', ...facets } = {}) {
  const pairs = tags.split(' ').map((pair) => pair.split('='));
  return {
    namespace,
    name,
    facets: {
      ...(tags && { tags: { tags: pairs.map(([key, value]) => ({ key, value })) } }),
      ...(columns && { schema: { fields: columns.split(' ').map((column) => ({ name: column })) } }),
      ...facets,
    },
  };
}

/** A run event. `at` is minutes after a fixed moment, or a time; a dataset may be a bare name. */
export function event(eventType, options = {}) {
  const { job = 'nightly', namespace = 'shop', run = 1, at = 0, inputs = [], outputs = [] } = options;
  const { purpose, basis, commit, signed, repository, parent, error, jobFacets, runFacets } = options;
  const named = (one) => (typeof one === 'string' ? dataset(one) : one);
  return {
    eventType,
    eventTime: typeof at === 'number' ? minute(at) : at,
    producer: 'https://example.com/emitter',
    job: {
      namespace,
      name: job,
      facets: {
        processing: purpose && { purpose, legal_basis: basis },
        sourceCodeLocation: commit && { type: 'git', url: repository, version: commit },
        ...jobFacets,
      },
    },
    run: {
      runId: uuid(run),
      facets: {
        provenance: signed === undefined ? undefined : { signed },
        parent: parent && { job: { namespace, name: parent[0] }, run: { runId: uuid(parent[1]) } },
        errorMessage: error && { message: error },
        ...runFacets,
      },
    },
    inputs: inputs.map(named),
    outputs: outputs.map(named),
  };
}

export const checked = (name, success) =>
  dataset(name, { dataQualityAssertions: { assertions: [{ assertion: 'not_null', column: 'email', success }] } });
