import type { RunRow } from '@/db/queries/runs';
import { sortBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { dbtNodeKind } from '@/lib/openlineage/dbt';
import type { Check, JobReport, LineageEvent, ProvenanceClaim, RunReport, Said } from '@/lib/openlineage/event';
import { mapSaid } from '@/lib/openlineage/event';
import type { Name } from '@/lib/openlineage/naming';
import { withoutSecrets } from '@/lib/openlineage/secrets';
import { identify, nameOf } from './identity';
import { datasetIdsOn, foldPurpose, type PurposeFacts } from './job-facts';
import type { ResolvedEvent } from './naming/resolve-event';
import { current, later, type Stamped, stampOf } from './stamp';

export const RUN_STATES = ['RUNNING', 'COMPLETE', 'FAIL', 'ABORT', 'UNKNOWN'] as const;
export type RunState = (typeof RUN_STATES)[number];

export const SIGNATURES = ['signed', 'unsigned', 'unknown'] as const;
export interface Provenance {
  commit: string | null;
  signature: (typeof SIGNATURES)[number];
}

export type FailedCheck = Pick<Check, 'name' | 'column' | 'warns'> & {
  dataset: Name | null;
  at: number;
  eventId: string;
};

/** All that a run's events add up to. Folding an event in twice, or in another order, gives the same facts. */
export interface RunFacts extends PurposeFacts {
  startedAt?: number;
  running?: true;
  end?: Stamped<{ state: 'COMPLETE' | 'FAIL' | 'ABORT'; at: number }>;
  /** The first FAIL or ABORT. A COMPLETE after it changes the state, but does not undo the failure. */
  failedAt?: number;
  inputs: string[];
  outputs: string[];
  /** The outputs that it replaces whole, and those of them that it empties or that are views. */
  replaces?: string[];
  empties?: string[];
  views?: string[];
  /** The SQL statements that were reported as runs of their own, by runId. */
  parts?: Record<string, { inputs: string[]; outputs: string[] }>;
  /** The names that its events gave the job, where they differ from the one that it goes by. */
  sentAs?: string[];
  /** The latest lineage statement in each slot; see `statements.ts`. */
  statements: Record<string, Stamped<string>>;
  parent?: Stamped<NonNullable<RunReport['parent']>>;
  location?: Stamped<NonNullable<JobReport['location']>>;
  provenance?: Stamped<ProvenanceClaim>;
  /** The event that holds the message. */
  error?: Stamped<string>;
  user?: Stamped<string>;
  failedChecks?: FailedCheck[];
  /** The event to cite for this run: the one that says most. */
  cited?: Stamped<string>;
}

export type Run = RunRow;

export const NO_FACTS: RunFacts = { inputs: [], outputs: [], statements: {} };

const earliest = (held: number | undefined, at: number): number => Math.min(held ?? at, at);

function foldChecks(held: FailedCheck[] | undefined, reported: FailedCheck[]): FailedCheck[] | undefined {
  if (reported.length === 0) return held;
  const key = ({ dataset, name, column }: FailedCheck): string => JSON.stringify([dataset, name, column]);
  const ranked = sortBy(
    [...(held ?? []), ...reported],
    key,
    (check) => Number(!check.warns),
    (check) => -check.at,
    (check) => check.eventId,
  );
  return uniqueBy(ranked, key);
}

export function failedChecksIn({ run, datasets }: LineageEvent): (Check & { dataset: Name | null })[] {
  return [
    ...(run?.failedChecks ?? []).map((check) => ({ ...check, dataset: null })),
    ...datasets.flatMap((one) => one.failedChecks.map((check) => ({ ...check, dataset: nameOf(identify(one.sent)) }))),
  ];
}

/** dbt skips the nodes that come after one that failed. */
const wasSkipped = ({ type, job, run }: ResolvedEvent): boolean =>
  type === 'ABORT' && dbtNodeKind(job) !== null && !run?.error;

export function foldRun(facts: RunFacts, event: ResolvedEvent, stated: [slot: string, Said<string>][]): RunFacts {
  const { id, type, job, run, datasets, statement } = event;
  const stamp = stampOf(event);
  const at = event.time.ms;
  const ending = type === 'COMPLETE' || type === 'FAIL' || type === 'ABORT' ? { state: type, at } : undefined;
  const failed = ending && ending.state !== 'COMPLETE' && !wasSkipped(event);
  const sentAs = event.sent.job?.name.name === job?.name.name ? undefined : event.sent.job?.name.name;
  const inputs = datasetIdsOn(event, 'input');
  const outputs = datasetIdsOn(event, 'output');
  const statements = { ...facts.statements };
  for (const [slot, said] of stated) {
    const latest = later(statements[slot], stamp, said);
    if (latest) statements[slot] = latest;
  }
  const statesPurpose = job?.processing || event.tagged?.purpose || event.runTagged?.purpose;
  const part = statement ? facts.parts?.[statement] : undefined;
  const { processing, tagged, runTagged, declared } = foldPurpose(facts, stamp, event);
  const checks = failedChecksIn(event).map(({ name, column, warns, dataset }) => ({
    name,
    column,
    warns,
    dataset,
    at,
    eventId: id,
  }));
  const replaced = (held: string[] | undefined, ...by: string[]): string[] | undefined => {
    const ids = datasets
      .filter((one) => one.replacedBy && by.includes(one.replacedBy))
      .map((one) => identify(one.sent).id);
    return ids.length > 0 ? sortedSet([...(held ?? []), ...ids]) : held;
  };
  const errorEventId = mapSaid(run?.error, () => id);
  return {
    processing,
    tagged,
    runTagged,
    declared,
    // A statement neither starts nor ends the run that it is part of.
    startedAt: type === 'START' && !statement ? earliest(facts.startedAt, at) : facts.startedAt,
    running: (type === 'START' || type === 'RUNNING') && !statement ? true : facts.running,
    end: later(facts.end, stamp, statement ? undefined : ending),
    failedAt: failed ? earliest(facts.failedAt, at) : facts.failedAt,
    inputs: sortedSet([...facts.inputs, ...inputs]),
    outputs: sortedSet([...facts.outputs, ...outputs]),
    replaces: replaced(facts.replaces, 'nothing', 'content', 'view'),
    empties: replaced(facts.empties, 'nothing'),
    views: replaced(facts.views, 'view'),
    parts: statement
      ? {
          ...facts.parts,
          [statement]: {
            inputs: sortedSet([...(part?.inputs ?? []), ...inputs]),
            outputs: sortedSet([...(part?.outputs ?? []), ...outputs]),
          },
        }
      : facts.parts,
    sentAs: sentAs === undefined ? facts.sentAs : sortedSet([...(facts.sentAs ?? []), withoutSecrets(sentAs)]),
    statements,
    parent: later(facts.parent, stamp, run?.parent),
    location: later(facts.location, stamp, job?.location),
    provenance: later(facts.provenance, stamp, run?.provenance),
    error: later(facts.error, stamp, errorEventId),
    user: later(facts.user, stamp, run?.user),
    failedChecks: foldChecks(facts.failedChecks, checks),
    cited: later(facts.cited, `${statesPurpose ? 1 : 0}${Math.min(datasets.length, 9)}${stamp}`, id),
  };
}

export function stateOf(facts: RunFacts): RunState {
  return current(facts.end)?.state ?? (facts.running ? 'RUNNING' : 'UNKNOWN');
}

export function hasFailed(state: RunState): boolean {
  return state === 'FAIL' || state === 'ABORT';
}

/** Without a commit the claim means nothing: an emitter outside a repository sends `false`. */
export function provenanceOf(facts: RunFacts): Provenance {
  const claim = current(facts.provenance);
  const commit = current(facts.location)?.commit ?? claim?.commit ?? null;
  if (commit === null || typeof claim?.signed !== 'boolean') return { commit, signature: 'unknown' };
  return { commit, signature: claim.signed ? 'signed' : 'unsigned' };
}
