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
  texts: {
    name: ['Vanished data flow', 'Verschwundener Datenfluss'],
    headline: [
      '{job} keeps completing, but lacks a data flow that it always had',
      '{job} läuft weiter, aber ein Datenfluss fehlt, den er immer hatte',
    ],
    why: [
      'Either the processing changed, or it is no longer reported and the record has a blind spot.',
      'Entweder hat sich die Verarbeitung geändert, oder sie wird nicht mehr gemeldet und das Verzeichnis hat einen blinden Fleck.',
    ],
    touches: ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
    closes: [
      'Restore the flow or its reporting. If the change was meant, dismiss the finding.',
      'Den Fluss oder seine Meldung wiederherstellen. War die Änderung gewollt, die Feststellung verwerfen.',
    ],
  },
};
