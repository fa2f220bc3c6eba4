import { digest } from '@/lib/base/digest';
import { canonicalName, canonicalRunId, type Name } from '@/lib/openlineage/naming';
import { storable } from '@/lib/openlineage/text';

export function jobIdOf({ namespace, name }: Name): string {
  return digest('job', storable(namespace), storable(name));
}

/** A run is (job, runId): real emitters put one runId on two jobs. */
export function runKeyOf(job: Name, runId: string): string {
  return digest('run', jobIdOf(job), canonicalRunId(runId));
}

export type Identified = Name & { id: string };

export function identifyDataset(sent: Name): Identified {
  const { namespace, name } = canonicalName(sent);
  return { id: digest('dataset', namespace, name), namespace, name };
}

export type Identify = (sent: Name) => Identified;

/** Column lineage names the same few datasets thousands of times. */
export function rememberingIdentify(): Identify {
  const known = new Map<string, Identified>();
  return (sent) => {
    const key = `${sent.namespace}\0${sent.name}`;
    const identified = known.get(key) ?? identifyDataset(sent);
    known.set(key, identified);
    return identified;
  };
}

export function nameOf({ namespace, name }: Name): Name {
  return { namespace, name };
}
