import { selectJobs } from '@/db/queries/jobs';
import { selectRuns } from '@/db/queries/runs';
import type { Transaction } from '@/db/store';
import { idsOf, pluck, uniqueById } from '@/lib/base/collections';
import type { Warning } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { checksOf } from '../commit-check';
import { identify, identifyDataset, jobIdOf, runKeyOf } from '../identity';
import { processingIn } from '../job-facts';
import { dropProvisionalJobs, noteReuse, retractRuns } from '../naming/reproject';
import { type ResolvedEvent, resolveEvent } from '../naming/resolve-event';
import { loadRules } from '../naming/rules';
import type { Run } from '../run-facts';
import { type ProjectedDatasets, projectDatasets } from './datasets';
import { projectFacets } from './facets';
import type { RunChange } from './io-sets';
import { type ProjectedJobs, projectJobs } from './jobs';
import { namingWarnings } from './naming-warnings';
import { type ProjectedRuns, projectRuns } from './runs';

/** What became of one event in the graph. */
export interface Linking {
  jobId: string | null;
  purpose: string | null;
  edges: number;
  datasets: (Name & { known: boolean })[];
  warnings: Warning[];
}

export interface ProjectedLineage extends ProjectedJobs {
  /** In the order in which they were made. A run may change twice. */
  runs: RunChange[];
  checks: ProjectedRuns['checks'];
  events: ResolvedEvent[];
  linkings: Linking[];
}

type Pass = ProjectedJobs & ProjectedRuns & ProjectedDatasets;

async function projectOnce(tx: Transaction, events: ResolvedEvent[]): Promise<Pass> {
  const runs = await projectRuns(tx, events);
  const jobs = await projectJobs(tx, events);
  const datasets = await projectDatasets(tx, events);
  await projectFacets(tx, events);
  for (const jobId of runs.shared.linked) jobs.unresolved.add(jobId);
  return { ...runs, ...jobs, ...datasets };
}

/** Projects again the runs whose names this pass has shown to mean something else, and adds that to `all`. */
async function amend(tx: Transaction, pass: Pass, atHand: ResolvedEvent[], all: ProjectedLineage): Promise<void> {
  const { named } = pass.shared;
  const provisional = await selectRuns(tx, named.keys());
  const reusing = await noteReuse(tx, pass.vacated);
  const runs: Run[] = uniqueById([...provisional, ...(reusing ?? [])]);
  if (runs.length === 0) return;
  const { changes, events: sent } = await retractRuns(tx, runs, atHand);
  // Their findings are withdrawn under the job and the commit that they had.
  for (const job of await selectJobs(tx, pluck(runs, 'jobId'))) all.jobs.set(job.id, job);
  for (const [id, check] of await checksOf(tx, runs)) all.checks.set(id, check);
  await dropProvisionalJobs(tx, provisional);
  const rules = await loadRules(tx);
  const events = sent.map((one) => {
    const { job, run } = one.event;
    return resolveEvent(one, rules, job && run ? named.get(runKeyOf(job.name, run.runId)) : undefined);
  });
  const again = await projectOnce(tx, events);
  all.runs = [...all.runs, ...changes, ...again.changes];
  all.events = [...all.events, ...events];
  for (const [id, job] of again.jobs) all.jobs.set(id, job);
  for (const id of again.unresolved) all.unresolved.add(id);
  for (const [id, check] of again.checks) all.checks.set(id, check);
  await amend(tx, again, atHand, all);
}

export async function projectLineage(tx: Transaction, events: ResolvedEvent[]): Promise<ProjectedLineage> {
  const pass = await projectOnce(tx, events);
  const { jobs, unresolved, changes, checks, edges, introduced } = pass;

  const namings = events.map((event, index) => {
    const jobId = event.job && jobIdOf(event.job.name);
    return { event, jobId, introduced: introduced[index] ?? [], newJob: jobId !== null && unresolved.has(jobId) };
  });
  const linkings: Linking[] = [];
  const all = { jobs, unresolved, runs: changes, checks, events, linkings };
  await amend(tx, pass, events, all);
  const warnings = await namingWarnings(tx, namings);
  for (const [index, { event, jobId, introduced }] of namings.entries()) {
    const fresh = new Set(idsOf(introduced));
    const named = uniqueById(
      event.datasets.map(({ sent }) => ('use' in sent ? identifyDataset({ ...sent, use: undefined }) : identify(sent))),
    );
    linkings.push({
      jobId,
      purpose: processingIn(event).purpose,
      edges: edges[index] ?? 0,
      datasets: named.map(({ id, namespace, name, environment }) => ({
        namespace,
        name,
        environment,
        known: !fresh.has(id),
      })),
      warnings: warnings[index] ?? [],
    });
  }
  return all;
}
