import type { IoSetEnd, IoSetRow } from '@/db/queries/io-sets';
import type { StatementRow } from '@/db/queries/statements';
import { groupBy, isPresent, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { processingOf } from './job-facts';
import type { RunFacts } from './run-facts';
import { current } from './stamp';
import { SLOT } from './statements';

/** The statements that decide a run's edges. A `lineage` facet outranks `columnLineage`, and the job's outranks a dataset's. */
export function statementsInForce({ statements, outputs, parts }: RunFacts): string[] {
  const ofJob = current(statements[SLOT.job]);
  if (ofJob) return [ofJob];
  const ofParts = parts ? Object.keys(statements).filter((slot) => slot.startsWith(SLOT.part)) : [];
  const ofOutputs = outputs.map((id) => current(statements[SLOT.lineage(id)]) ?? current(statements[SLOT.columns(id)]));
  return sortedSet([...ofOutputs, ...ofParts.map((slot) => current(statements[slot]))].filter(isPresent));
}

/** The outputs that every input feeds, because no `lineage` facet says otherwise. */
function outputsByDefault({ statements, outputs }: RunFacts): string[] {
  return current(statements[SLOT.job]) ? [] : outputs.filter((id) => !current(statements[SLOT.lineage(id)]));
}

/** A static IO set was only stated, so it has no runs to count. */
export const observedRuns = (ioSets: IoSetRow[]): number =>
  ioSets.reduce((sum, one) => sum + (one.isStatic ? 0 : one.runs), 0);

type Bundle = Pick<RunFacts, 'inputs' | 'outputs'>;

/** An output that SQL statements wrote comes from what they read, and from any input that no statement accounts for. */
function defaultBundles(facts: RunFacts): Bundle[] {
  const outputs = outputsByDefault(facts);
  const parts = Object.values(facts.parts ?? {});
  const read = new Set(parts.flatMap((part) => part.inputs));
  if (read.size === 0) return [{ inputs: facts.inputs, outputs }];
  const unread = facts.inputs.filter((id) => !read.has(id));
  const written = parts.flatMap((part) => part.outputs.map((id) => ({ id, part })));
  const writing = groupBy(written, ({ id }) => id);
  return [
    { inputs: facts.inputs, outputs: outputs.filter((id) => !writing.has(id)) },
    ...outputs.flatMap((id) => {
      const own = writing.get(id);
      return own ? { inputs: sortedSet([...unread, ...own.flatMap(({ part }) => part.inputs)]), outputs: [id] } : [];
    }),
  ];
}

export function ioSetIdOf(jobId: string | null, isStatic: boolean, facts: RunFacts): string {
  return digest(
    jobId,
    isStatic,
    processingOf(facts),
    current(facts.declared),
    facts.inputs,
    facts.outputs,
    defaultBundles(facts),
    statementsInForce(facts),
  );
}

export function layOutIoSet(
  ioSetId: string,
  facts: RunFacts,
  statements: StatementRow[],
): { ends: IoSetEnd[]; edges: number } {
  const defaults = defaultBundles(facts);
  const fed = new Map(
    defaults.flatMap(({ inputs, outputs }) => {
      const sources = new Set(inputs);
      return outputs.map((id) => [id, sources]);
    }),
  );
  const stated = statements
    .flatMap(({ targets }) => targets)
    .map(([target, sources]) => ({
      inputs: sources.filter((source) => !fed.get(target)?.has(source)),
      outputs: [target],
    }));
  const bundles = [...defaults, ...stated].filter((one) => one.inputs.length * one.outputs.length > 0);
  const touched = {
    inputs: sortedSet([...facts.inputs, ...stated.flatMap((one) => one.inputs)]),
    outputs: sortedSet([...facts.outputs, ...stated.flatMap((one) => one.outputs)]),
  };
  return {
    edges: bundles.reduce((sum, one) => sum + one.inputs.length * one.outputs.length, 0),
    ends: [touched, ...bundles].flatMap((one, bundle) => [
      ...one.inputs.map((datasetId): IoSetEnd => ({ ioSetId, bundle, side: 'input', datasetId })),
      ...one.outputs.map((datasetId): IoSetEnd => ({ ioSetId, bundle, side: 'output', datasetId })),
    ]),
  };
}
