import { HOUR_MS } from '@/lib/base/time';
import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

/** The threshold is a multiple of the usual pause. An emitter that stops silences its namespace, which is one incident. */
export const sourceSilent: Rule<'source-silent'> = {
  id: 'source-silent',
  kind: 'drift',
  severity: 'medium',
  threshold: 3,
  onJob({ job, cadence, setting, hasPassed }) {
    if (!cadence?.pause) return [];
    // The longest pause allows for weekends.
    const patience = Math.max(HOUR_MS, cadence.pause.longest * 1.5, cadence.pause.usual * setting.threshold);
    return hasPassed(Date.parse(job.lastSeen) + patience) ? [aboutJob(job)] : [];
  },
  incident: ({ job }) => `silent ${job?.namespace}`,
  texts: {
    name: ['Silent source', 'Verstummte Quelle'],
    headline: ['{job} reported regularly and has stopped', '{job} hat regelmäßig gemeldet und ist verstummt'],
    why: [
      'Either the processing has ended, or it goes on and the record no longer sees it.',
      'Entweder ist die Verarbeitung beendet, oder sie läuft weiter und das Verzeichnis sieht sie nicht mehr.',
    ],
    touches: ['Accountability, Art. 5(2)', 'Rechenschaftspflicht, Art. 5 Abs. 2'],
    closes: [
      'Get the job to report again, or rule it out of scope if it has ended.',
      'Den Job wieder melden lassen oder ausnehmen, falls er beendet ist.',
    ],
  },
};
