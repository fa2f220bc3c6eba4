import type { JobRow } from '@/db/queries/jobs';
import { sortedSet } from '@/lib/base/collections';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import { type JobReport, mapSaid, type Processing } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { identify } from './identity';
import { isProvisional, type ResolvedEvent } from './naming/resolve-event';
import { current, later, type Stamped, stampOf } from './stamp';

export interface PurposeFacts {
  processing?: Stamped<Processing>;
  tagged?: Stamped<Processing>;
  runTagged?: Stamped<Processing>;
  declared?: Stamped<NonNullable<JobReport['declared']>>;
}

export interface JobFacts extends PurposeFacts {
  parent?: Stamped<{ job: Name; root: Name | null }>;
  type?: Stamped<NonNullable<JobReport['type']>>;
  touchesData?: true;
  /** Only for dbt, whose tests follow the model that they check. */
  reads?: string[];
  writes?: string[];
}

export type Job = JobRow;

export function foldPurpose(
  facts: PurposeFacts,
  stamp: string,
  { job, tagged, runTagged }: ResolvedEvent,
): PurposeFacts {
  return {
    processing: later(facts.processing, stamp, job?.processing),
    tagged: later(facts.tagged, stamp, tagged),
    runTagged: later(facts.runTagged, stamp, runTagged),
    declared: later(facts.declared, stamp, job?.declared),
  };
}

/** A run that has not ended may yet find its name, so it says nothing of the provisional job. */
export function speaksForJob({ job, run, type }: ResolvedEvent): boolean {
  return (
    job !== null && (!isProvisional(job.name, run?.runId) || type === 'COMPLETE' || type === 'FAIL' || type === 'ABORT')
  );
}

export function datasetIdsOn({ datasets }: ResolvedEvent, side: 'input' | 'output'): string[] {
  return datasets.filter((one) => one.side === side).map((one) => identify(one.sent).id);
}

export function foldJob(facts: JobFacts, event: ResolvedEvent): JobFacts {
  if (!speaksForJob(event)) return facts;
  const stamp = stampOf(event);
  // Spreading this into an object with more keys takes V8's slow path, at every event.
  const { processing, tagged, runTagged, declared } = foldPurpose(facts, stamp, event);
  const on = (side: 'input' | 'output', held: string[] | undefined): string[] | undefined =>
    dbtNodeKind(event.job) ? sortedSet([...(held ?? []), ...datasetIdsOn(event, side)]) : held;
  const parent = mapSaid(event.run?.parent, ({ job, root }) => ({ job, root: root?.job ?? null }));
  return {
    processing,
    tagged,
    runTagged,
    declared,
    parent: later(facts.parent, stamp, parent),
    type: later(facts.type, stamp, event.job?.type),
    touchesData: event.names.length > 0 ? true : facts.touchesData,
    reads: on('input', facts.reads),
    writes: on('output', facts.writes),
  };
}

/** The `processing` facet, then the run's tags, then the job's. A basis given for another purpose does not carry over. */
export function processingOf(facts: PurposeFacts): Processing {
  const said = [current(facts.processing), current(facts.runTagged), current(facts.tagged)];
  const purpose = said.find((one) => one?.purpose)?.purpose ?? null;
  const legalBasis = said.find((one) => one?.legalBasis && (one.purpose ?? purpose) === purpose)?.legalBasis ?? null;
  return { purpose, legalBasis };
}

/** What this one event says. */
export function processingIn(event: ResolvedEvent): Processing {
  return processingOf(foldPurpose({}, '', event));
}

/** The parent, then the root. */
export function ancestorsOf(facts: JobFacts): Name[] {
  const parent = current(facts.parent);
  return parent ? [parent.job, ...(parent.root ? [parent.root] : [])] : [];
}
