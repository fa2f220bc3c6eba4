import type { Reader } from '@/db/store';
import { isPresent } from '@/lib/base/collections';
import { untilChanged } from '@/lib/base/memo';
import { type CommitCheck, checksOf } from '@/lib/lineage/commit-check';
import type { Run } from '@/lib/lineage/run-facts';
import { observe } from './raise-findings';
import { latestRunsOf } from './scene';
import type { Tally } from './tallies';

const recoveredIn = untilChanged(
  ({ rule, subject: { job }, lastSeen }: Tally, run: Run, check: CommitCheck | undefined): boolean =>
    Boolean(job && run.lastSeen >= lastSeen && rule.recoveredBy?.(observe(run, job, check))),
);

/** Tells whether a job's latest run, if it had ended by `until`, shows that the control works again. */
export async function recoveryFinder(db: Reader, tallies: Tally[], until: number): Promise<(tally: Tally) => boolean> {
  const watched = tallies.filter(({ rule }) => rule.recoveredBy);
  const latestRunOf = await latestRunsOf(db, watched.map(({ jobId }) => jobId).filter(isPresent));
  // Only a finding about a commit asks what the repository said of the latest one.
  const aboutCommits = watched.filter(({ subject }) => subject.commit !== undefined);
  const checks = await checksOf(db, aboutCommits.map(({ jobId }) => latestRunOf(jobId)).filter(isPresent));
  return (tally) => {
    const run = latestRunOf(tally.jobId);
    return run !== undefined && run.lastSeen <= until && recoveredIn(tally, run, checks.get(run.commitCheckId));
  };
}
