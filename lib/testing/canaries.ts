import { idsOf } from '@/lib/base/collections';
import { dataset, event, WAREHOUSE } from './events';
import { completeAndApprove, documentWhole } from './register';

/** An event with the text in every place that is free text. */
export function quoting(text, options = {}) {
  const check = { assertion: 'unique', column: 'email', success: false, expected: text, actual: text, message: text };
  const sql = `select "${text}", $x$${text}$x$ from t where p = 'C:\\' and e = '${text}' -- ${text}`;
  const described = {
    schema: { fields: [{ name: 'email', description: text }] },
    documentation: { description: text },
    dataSource: { name: text, uri: `postgres://db/${text}` },
    dataQualityAssertions: { assertions: [check] },
    dataQualityMetrics: { columnMetrics: { email: { min: text } } },
    own: { note: text },
  };
  const inputFields = [
    { namespace: WAREHOUSE, name: 'people', field: 'email', transformations: [{ type: 'DIRECT', description: text }] },
  ];
  return event('FAIL', {
    job: 'quoting',
    purpose: 'quoting',
    commit: 'a'.repeat(40),
    jobFacets: { sql: { query: sql }, documentation: { description: text }, sourceCode: { sourceCode: text } },
    runFacets: {
      errorMessage: { message: `Key (email)=(${text})`, stackTrace: text },
      test: { tests: [{ name: 'unique', status: 'fail', expected: text, actual: text, content: text }] },
      environmentVariables: { environmentVariables: [{ name: 'WHO', value: text }] },
      extractionError: { errors: [{ errorMessage: text, task: text }] },
      own: { [text]: text },
    },
    inputs: [dataset('people', { tags: 'subject_type=customer', ...described })],
    outputs: [
      dataset('mailed', { columnLineage: { fields: { email: { inputFields, transformationDescription: text } } } }),
    ],
    ...options,
  });
}

export const CATALOG = { type: 'databricks-catalog', name: 'Catalog', url: 'http://127.0.0.1:9', secret: 'token' };

/** Puts a word into the names of jobs, datasets, columns and namespaces, and those into every feature. */
export async function nameEverywhere(api, send, word, { datasets, jobs }) {
  const failed = { assertions: [{ assertion: `not_null_${word}`, column: `${word}_column`, success: false }] };
  const tags = `subject_type=employee data_category=salary own_label=${word}`;
  const source = dataset(`hr.public.${word}_pay`, { namespace: datasets, tags, columns: `${word}_column iban` });
  const plain = dataset(word, { namespace: datasets, dataQualityAssertions: failed });
  const inputFields = [{ namespace: datasets, name: source.name, field: `${word}_column` }];
  const report = dataset('report', { columns: 'total', columnLineage: { fields: { total: { inputFields } } } });
  const sql = { sql: { query: `select * from ${word}_pay` } };
  const receipts = await send(
    event('COMPLETE', { namespace: jobs, job: `load_${word}`, purpose: 'wages', run: 901, outputs: [source] }),
    event('FAIL', {
      namespace: jobs,
      job: word,
      run: 902,
      error: `${word} is locked`,
      inputs: [source],
      outputs: [plain],
    }),
    event('COMPLETE', { namespace: jobs, job: `${word}_idle`, run: 903 }),
    event('START', {
      job: 'report',
      purpose: 'reports',
      run: 904,
      inputs: [source, plain],
      outputs: [report],
      jobFacets: sql,
    }),
    event('FAIL', { job: 'report', purpose: 'reports', run: 904, at: 1, error: `no ${word}_column` }),
    event('COMPLETE', { job: 'waiting', run: 905, inputs: [source], outputs: [plain], parent: ['dag', 906] }),
    event('COMPLETE', { job: 'typo', run: 907, inputs: [dataset(`HR.public.${word}_pay`, { namespace: datasets })] }),
  );
  const idOf = async (list, name) => (await api(`GET /${list}?q=${name}`)).find((one) => one.name === name).id;
  await api(`PATCH /activities/${receipts[3].activityId}`, { subjects: [{ subject: 'employee' }] });
  await completeAndApprove(api, receipts[3].activityId);
  await documentWhole(api, receipts[3].activityId);
  await api(`PUT /datasets/${await idOf('datasets', 'report')}/sources`, { sources: [`${datasets}/${word}`] });
  await api('POST /declarations/flows', { name: 'handover', from: `${datasets}/${word}`, to: 'sftp://partner/in' });
  await api('POST /assignments', { jobIds: [await idOf('jobs', `${word}_idle`)], reason: 'No data' });
  await api('POST /assignment-rules', { namespace: jobs, name: `${word}_later*`, reason: 'No data' });
  await api('POST /catalogues/system', { name: 'HR', patterns: [`${datasets}/${word}*`] });
  await api('POST /lineage/naming-rules', {
    kind: 'dataset',
    namespace: datasets,
    name: `${word}_1*`,
    effect: 'apart',
  });
  await api('POST /findings/decisions', {
    ids: idsOf(await api('GET /findings?kind=control')),
    status: 'acknowledged',
    reason: 'Seen',
  });
  await api('POST /cases', { kind: 'breach', receivedAt: '2026-03-03', systems: [datasets] });
  await api('POST /cases', {
    kind: 'erasure',
    receivedAt: '2026-01-01',
    datasets: [{ namespace: datasets, name: source.name }],
  });
  const tied = { trigger: 'Leaving', responsible: 'HR', every: 'P1D', jobId: await idOf('jobs', word) };
  await api('POST /deletion-classes', { name: 'Pay', period: '1 year', ...tied });
  await api('POST /connectors', { ...CATALOG, beyond: '*' });
  await api('POST /meetings', { attendees: ['The council'] });
  return receipts;
}
