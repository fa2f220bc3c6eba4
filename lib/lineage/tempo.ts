import { selectRecentRuns } from '@/db/queries/runs';
import { groupBy } from '@/lib/base/collections';
import { HOUR_MS } from '@/lib/base/time';
import { keptPerJob } from './following';

/** What a job's recent runs show, in ms. */
export interface Tempo {
  jobId: string;
  /** Null if none of them completed. */
  longestRun: number | null;
  /** Between two starts. Null for a burst, or where one pause dwarfs the others. */
  pause: { usual: number; longest: number } | null;
}

const [RECENT_RUNS, FEWEST_RUNS] = [30, 5];

/** A snapshot lets other requests in between its statements. */
const JOBS_AT_ONCE = 100;

function pauseBetween(starts: number[]): Tempo['pause'] {
  const pauses = starts
    .sort((a, b) => a - b)
    .slice(1)
    .map((start, index) => start - (starts[index] ?? start))
    .sort((a, b) => a - b);
  const [usual = 0, longest = 0] = [pauses[pauses.length >> 1], pauses.at(-1)];
  const span = pauses.reduce((sum, pause) => sum + pause, 0);
  return starts.length >= FEWEST_RUNS && span >= 3 * HOUR_MS && longest < span / 2 ? { usual, longest } : null;
}

export const temposOf = keptPerJob<Tempo>('tempos', async (db, jobIds) => {
  const tempos = new Map<string, Tempo>();
  for (let done = 0; done < jobIds.length; done += JOBS_AT_ONCE) {
    const some = jobIds.slice(done, done + JOBS_AT_ONCE);
    const recent = groupBy(await selectRecentRuns(db, some, RECENT_RUNS), (run) => run.jobId);
    for (const jobId of some) {
      const runs = recent.get(jobId) ?? [];
      const lengths = runs.filter(({ state }) => state === 'COMPLETE').map((run) => run.lastSeen - run.firstSeen);
      tempos.set(jobId, {
        jobId,
        longestRun: lengths.length > 0 ? Math.max(...lengths) : null,
        pause: pauseBetween(runs.map((run) => run.firstSeen)),
      });
    }
  }
  return tempos;
});
