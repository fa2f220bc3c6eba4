import { selectRecentRuns } from '@/db/queries/runs';
import type { Reader } from '@/db/store';
import { groupBy, mapValues, pluck } from '@/lib/base/collections';
import { HOUR_MS } from '@/lib/base/time';

/** What a job's recent runs show, in ms. */
export interface Cadence {
  /** Null if none of them completed. */
  longestRun: number | null;
  /** Between two starts. Null for a burst, or where one pause dwarfs the others. */
  pause: { usual: number; longest: number } | null;
}

const RECENT_RUNS = 30;
const FEWEST_RUNS = 5;

function pauseBetween(starts: number[]): Cadence['pause'] {
  const pauses = starts
    .sort((a, b) => a - b)
    .slice(1)
    .map((start, index) => start - (starts[index] ?? start))
    .sort((a, b) => a - b);
  const usual = pauses[pauses.length >> 1] ?? 0;
  const longest = pauses.at(-1) ?? 0;
  const span = pauses.reduce((sum, pause) => sum + pause, 0);
  return starts.length >= FEWEST_RUNS && span >= 3 * HOUR_MS && longest < span / 2 ? { usual, longest } : null;
}

export async function cadencesOf(db: Reader, jobIds: string[]): Promise<Map<string | null, Cadence>> {
  const byJob = groupBy(await selectRecentRuns(db, jobIds, RECENT_RUNS), (run) => run.jobId);
  return mapValues(byJob, (runs) => {
    const lengths = runs.filter(({ state }) => state === 'COMPLETE').map((run) => run.lastSeen - run.firstSeen);
    const longestRun = lengths.length > 0 ? Math.max(...lengths) : null;
    return { longestRun, pause: pauseBetween(pluck(runs, 'firstSeen')) };
  });
}
