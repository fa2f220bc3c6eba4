import { randomUUID } from 'node:crypto';
import { pathToFileURL } from 'node:url';
import { type Checkout, currentCheckout } from './checkout';
import { compose, type Draft, type Named, splitName } from './compose';
import { flush, type Server, spool } from './spool';

export { flush };

export interface RunOptions extends Server {
  /** NAMESPACE/NAME */
  job: string | Named;
  purpose?: string;
  legalBasis?: string;
  reads?: (string | Named)[];
  writes?: (string | Named)[];
  /** Default: the working folder's. Give it where the code runs without its repository. */
  checkout?: Checkout;
  /** NAMESPACE/NAME/RUN_ID. Default: OPENLINEAGE_PARENT_ID. */
  parent?: string;
}

export interface ReportedRun {
  runId: string;
  /** For OPENLINEAGE_PARENT_ID, in whatever this run starts. */
  parentId: string;
  /** The work may add to these. */
  reads: (string | Named)[];
  writes: (string | Named)[];
}

const FLUSH_MS = 3000;

function parentFacet(id: string | undefined): object | null {
  const [, job, runId] = /^(.+\/.+)\/([^/]+)$/.exec(id ?? '') ?? [];
  return job && runId ? { job: splitName(job), run: { runId } } : null;
}

/** Runs `work` and reports START, then COMPLETE or FAIL. It returns or throws as `work` does, whether or not the server answers. */
export async function reportRun<T>(options: RunOptions, work: (run: ReportedRun) => T | Promise<T>): Promise<T> {
  const { purpose, legalBasis, reads = [], writes = [], parent = process.env.OPENLINEAGE_PARENT_ID } = options;
  const job = splitName(options.job);
  const runId = randomUUID();
  const checkout = options.checkout ?? (await currentCheckout());
  const run = { runId, parentId: `${job.namespace}/${job.name}/${runId}`, reads: [...reads], writes: [...writes] };
  const url = checkout?.repository?.includes('://')
    ? checkout.repository
    : checkout?.repository && pathToFileURL(checkout.repository).href;

  const eventOf = (eventType: Draft['eventType'], message?: string): string =>
    compose('emit', {
      eventType,
      eventTime: new Date().toISOString(),
      job: {
        ...job,
        facets: {
          processing: purpose && { purpose, legal_basis: legalBasis },
          sourceCodeLocation: url && { type: 'git', url, version: checkout?.commit },
        },
      },
      run: {
        runId,
        facets: {
          parent: parentFacet(parent),
          provenance: checkout && {
            descriptor_git_commit: checkout.commit,
            commit_signed: checkout.signed,
            dirty: checkout.dirty,
          },
          errorMessage: message && { message, programmingLanguage: 'javascript' },
        },
      },
      inputs: run.reads.map(splitName),
      outputs: run.writes.map(splitName),
    });

  await spool(options, eventOf('START'));
  const starting = flush(options, Date.now() + FLUSH_MS);
  let failure: string | undefined;
  try {
    return await work(run);
  } catch (error) {
    failure = (error instanceof Error && error.message) || String(error) || 'failed';
    throw error;
  } finally {
    await spool(options, eventOf(failure ? 'FAIL' : 'COMPLETE', failure));
    await starting;
    await flush(options, Date.now() + FLUSH_MS);
  }
}
