import type { FootprintEnd } from '@/db/queries/footprints';
import type { StatementRow } from '@/db/queries/statements';
import { isPresent, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { processingOf } from './job-facts';
import type { RunFacts } from './run-facts';
import { current } from './stamp';
import { SLOT } from './statements';

/** The statements that decide a run's edges. A `lineage` facet outranks `columnLineage`, and the job's outranks a dataset's. */
export function statementsInForce({ statements, outputs }: RunFacts): string[] {
  const ofJob = current(statements[SLOT.job]);
  if (ofJob) return [ofJob];
  return sortedSet(
    outputs
      .map((id) => current(statements[SLOT.lineage(id)]) ?? current(statements[SLOT.columns(id)]))
      .filter(isPresent),
  );
}

/** The outputs that every input feeds, because no `lineage` facet says otherwise. */
function outputsByDefault({ statements, outputs }: RunFacts): string[] {
  return current(statements[SLOT.job]) ? [] : outputs.filter((id) => !current(statements[SLOT.lineage(id)]));
}

export function footprintIdOf(jobId: string | null, isStatic: boolean, facts: RunFacts): string {
  return digest(
    jobId,
    isStatic,
    processingOf(facts),
    current(facts.declared),
    facts.inputs,
    facts.outputs,
    outputsByDefault(facts),
    statementsInForce(facts),
  );
}

export function layOutFootprint(
  footprintId: string,
  facts: RunFacts,
  statements: StatementRow[],
): { ends: FootprintEnd[]; edges: number } {
  const [inputs, defaulted] = [new Set(facts.inputs), new Set(outputsByDefault(facts))];
  const stated = statements
    .flatMap(({ targets }) => targets)
    .map(([target, sources]) => ({
      inputs: defaulted.has(target) ? sources.filter((source) => !inputs.has(source)) : sources,
      outputs: [target],
    }));
  const bundles = [{ inputs: facts.inputs, outputs: [...defaulted] }, ...stated].filter(
    (one) => one.inputs.length * one.outputs.length > 0,
  );
  const touched = {
    inputs: sortedSet([...facts.inputs, ...stated.flatMap((one) => one.inputs)]),
    outputs: sortedSet([...facts.outputs, ...stated.flatMap((one) => one.outputs)]),
  };
  return {
    edges: bundles.reduce((sum, one) => sum + one.inputs.length * one.outputs.length, 0),
    ends: [touched, ...bundles].flatMap((one, bundle) => [
      ...one.inputs.map((datasetId): FootprintEnd => ({ footprintId, bundle, side: 'input', datasetId })),
      ...one.outputs.map((datasetId): FootprintEnd => ({ footprintId, bundle, side: 'output', datasetId })),
    ]),
  };
}
