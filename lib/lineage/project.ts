import type { Transaction } from '@/db/store';
import { together } from '@/db/turns';
import { uniqueBy } from '@/lib/base/collections';
import type { IdentifiedEvent } from '@/lib/evidence/keep-events';
import type { Warning } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { identify, jobIdOf } from './identity';
import { namingWarnings } from './naming-warnings';
import { projectDatasets } from './project-datasets';
import { projectFacets } from './project-facets';
import type { RunChange } from './project-footprints';
import { type ProjectedJobs, projectJobs } from './project-jobs';
import { type ProjectedRuns, projectRuns } from './project-runs';

/** What became of one event in the graph. */
export interface Linking {
  jobId: string | null;
  edges: number;
  datasets: (Name & { known: boolean })[];
  warnings: Warning[];
}

export interface ProjectedLineage extends ProjectedJobs {
  runs: RunChange[];
  checks: ProjectedRuns['checks'];
  linkings: Linking[];
}

export async function projectLineage(tx: Transaction, identified: IdentifiedEvent[]): Promise<ProjectedLineage> {
  const events = identified.map(({ event }) => event);
  // They touch different tables, so one can work while the database answers another.
  const [{ changes, edges, checks, linked }, { jobs, unsettled }, introduced] = await together([
    projectRuns(tx, identified),
    projectJobs(tx, events),
    projectDatasets(tx, events),
    projectFacets(tx, identified),
  ]);
  for (const jobId of linked) unsettled.add(jobId);

  const namings = events.map((event, index) => {
    const jobId = event.job && jobIdOf(event.job.name);
    return { event, jobId, introduced: introduced[index] ?? [], newJob: jobId !== null && unsettled.has(jobId) };
  });
  const warnings = await namingWarnings(tx, namings);
  const linkings = namings.map(({ event, jobId, introduced }, index): Linking => {
    const fresh = new Set(introduced.map(({ id }) => id));
    const named = uniqueBy(
      event.datasets.map(({ sent }) => identify(sent)),
      ({ id }) => id,
    );
    return {
      jobId,
      edges: edges[index] ?? 0,
      datasets: named.map(({ id, namespace, name, environment }) => ({
        namespace,
        name,
        environment,
        known: !fresh.has(id),
      })),
      warnings: warnings[index] ?? [],
    };
  });
  return { jobs, unsettled, runs: changes, checks, linkings };
}
