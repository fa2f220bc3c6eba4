import type { RunPattern } from '@/lib/lineage/run-patterns';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

const FEWEST_BEFORE = 3;

const runsIn = (patterns: RunPattern[]): number => patterns.reduce((sum, pattern) => sum + pattern.completedRuns, 0);

/** Only completed runs count, and only an edge that every earlier one had. The threshold is the runs without it. */
export const edgeDisappeared: Rule<'edge-disappeared'> = {
  id: 'edge-disappeared',
  kind: 'drift',
  severity: 'medium',
  threshold: 2,
  onJob({ job, patterns, setting, inWords }) {
    const gone = [...(patterns[0]?.edges ?? [])].filter((edge) => {
      const having = patterns.filter(({ edges }) => edges.has(edge));
      const lacking = patterns.filter(({ edges }) => !edges.has(edge));
      const last = Math.max(...having.map((pattern) => pattern.lastSeen));
      return (
        runsIn(having) >= FEWEST_BEFORE &&
        runsIn(lacking) >= setting.threshold &&
        lacking.every(({ firstSeen }) => firstSeen > last)
      );
    });
    return gone.length > 0 ? [{ ...aboutJob(job), details: inWords(() => gone.sort().slice(0, 100)) }] : [];
  },
};
