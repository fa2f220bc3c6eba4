import type { Check, JobReport, LineageEvent } from './event';

/** MODEL, TEST and so on, for a job that is one node of a dbt project. Otherwise null. */
export function dbtNodeKind(job: Pick<JobReport, 'name' | 'type'> | null): string | null {
  if (job?.type?.integration?.toUpperCase() !== 'DBT') return null;
  const kind = job.type.jobType?.toUpperCase() ?? (job.name.name.startsWith('exposure.') ? 'EXPOSURE' : 'JOB');
  return kind === 'JOB' ? null : kind;
}

/** From 1.47 on, a test that ran says how many rows failed. */
function countsFailures(producer: string): boolean {
  const [, major, minor] = /\/(\d+)\.(\d+)\.[^/]*\/integration\/dbt/.exec(producer) ?? [];
  return Number(major) * 1000 + Number(minor) >= 1047;
}

/** dbt-ol reports a skipped test as failed, and a table for each test whether or not one is written. */
function asTestMeant(event: LineageEvent): LineageEvent {
  const { type, run, datasets, producer } = event;
  const ran = (check: Check): boolean => type !== 'ABORT' && (check.measured || !countsFailures(producer));
  const checks = [...(run?.failedChecks ?? []), ...datasets.flatMap((one) => one.failedChecks)];
  return {
    ...event,
    type: type === 'FAIL' && checks.length > 0 && !checks.some(ran) ? 'ABORT' : type,
    run: run && { ...run, failedChecks: run.failedChecks.filter(ran) },
    datasets: datasets
      .filter(({ side, sent }) => side === 'input' || !/dbt_test__audit\W/i.test(sent.name))
      .map((one) => (one.failedChecks.every(ran) ? one : { ...one, failedChecks: one.failedChecks.filter(ran) })),
  };
}

/** What a dbt-ol event means, where that is not what it says. A node that was skipped ends as aborted. */
export function asDbtMeant(event: LineageEvent): LineageEvent {
  const kind = event.run && dbtNodeKind(event.job);
  if (kind === 'TEST') return asTestMeant(event);
  // With structured logs, these end in OTHER: an exposure, and a model that is skipped behind an ephemeral one.
  if (event.type !== 'OTHER' || (kind !== 'EXPOSURE' && kind !== 'MODEL')) return event;
  return { ...event, type: kind === 'EXPOSURE' ? 'COMPLETE' : 'ABORT' };
}
