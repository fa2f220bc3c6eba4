import type { JobRow } from '@/db/queries/jobs';
import { type JobReport, type LineageEvent, mapSaid, type Processing } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { current, later, type Stamped, stampOf } from './stamp';

export interface PurposeFacts {
  processing?: Stamped<Processing>;
  tagged?: Stamped<Processing>;
  declared?: Stamped<NonNullable<JobReport['declared']>>;
}

export interface JobFacts extends PurposeFacts {
  parent?: Stamped<{ job: Name; root: Name | null }>;
  type?: Stamped<NonNullable<JobReport['type']>>;
}

export type Job = Omit<JobRow, 'facts'> & { facts: JobFacts };

export function asJobs(rows: JobRow[]): Job[] {
  return rows as Job[];
}

export function foldPurpose(facts: PurposeFacts, stamp: string, job: JobReport | null): PurposeFacts {
  return {
    processing: later(facts.processing, stamp, job?.processing),
    tagged: later(facts.tagged, stamp, job?.tagged),
    declared: later(facts.declared, stamp, job?.declared),
  };
}

export function foldJob(facts: JobFacts, event: LineageEvent): JobFacts {
  const stamp = stampOf(event);
  // Spreading this into an object with more keys takes V8's slow path, at every event.
  const { processing, tagged, declared } = foldPurpose(facts, stamp, event.job);
  return {
    processing,
    tagged,
    declared,
    parent: later(
      facts.parent,
      stamp,
      mapSaid(event.run?.parent, ({ job, root }) => ({ job, root: root?.job ?? null })),
    ),
    type: later(facts.type, stamp, event.job?.type),
  };
}

/** The `processing` facet, and below it the job's tags. A basis tagged for another purpose does not carry over. */
export function processingOf(facts: PurposeFacts): Processing {
  const [facet, tagged] = [current(facts.processing), current(facts.tagged)];
  const purpose = facet?.purpose ?? tagged?.purpose ?? null;
  const taggedBasis = tagged && (tagged.purpose ?? purpose) === purpose ? tagged.legalBasis : null;
  return { purpose, legalBasis: facet?.legalBasis ?? taggedBasis };
}

/** The parent, then the root. */
export function ancestorsOf(facts: JobFacts): Name[] {
  const parent = current(facts.parent);
  return parent ? [parent.job, ...(parent.root ? [parent.root] : [])] : [];
}
