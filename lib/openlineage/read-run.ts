import { readDagTags } from './airflow';
import { isWarning, mapSaid, type RunReport, type Warning } from './event';
import { facetReader } from './facet-reader';
import { canonicalRunId, isUuid } from './naming';
import { readTags } from './tags';

const PROVENANCE_FACETS = ['cordata_provenance', 'gitProvenance', 'provenance'];
const FAILED_TEST = /^(fail|failed|failure|error|warn|warning)$/i;
/** The whole message stays in the event. */
const ERROR_LENGTH = 2000;

export function readRun(runId: string, rawFacets: unknown, warnings: Warning[]): RunReport {
  if (!isUuid(runId)) warnings.push({ code: 'run-id-not-uuid' });
  const facets = facetReader(rawFacets, 'run.facets', warnings);
  const provenance = PROVENANCE_FACETS.map((name) => facets.read('provenance', name)).find(Boolean);
  return {
    runId: canonicalRunId(runId),
    parent: mapSaid(facets.read('parent'), ({ job, run, root }) => ({
      job,
      runId: run.runId,
      root: root ? { job: root.job, runId: root.run.runId } : null,
    })),
    provenance: mapSaid(provenance, (facet) => ({
      commit: facet.descriptor_git_commit,
      signed: facet.descriptor_git_commit_signed ?? facet.commit_signed ?? facet.signed ?? null,
      path: facet.descriptor_path,
      sha256: facet.descriptor_sha256,
    })),
    tags: mapSaid(facets.read('tags'), readTags),
    dagTags: readDagTags(facets.read('airflow') ?? facets.read('airflow', 'airflowDagRun')),
    error: mapSaid(facets.read('errorMessage'), ({ message }) => message.slice(0, ERROR_LENGTH).toWellFormed()),
    user: mapSaid(facets.read('nachweis_access'), ({ user }) => user),
    failedChecks: (facets.read('test')?.tests ?? [])
      .filter((test) => FAILED_TEST.test(test.status))
      .map(({ name, expected, actual, status, severity }) => ({
        name,
        column: null,
        expected,
        actual: actual ?? null,
        measured: actual !== undefined,
        warns: [status, severity].some(isWarning),
      })),
  };
}
