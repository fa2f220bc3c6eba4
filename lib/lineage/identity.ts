import { digest } from '@/lib/base/digest';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { canonicalName, canonicalRunId, type Name } from '@/lib/openlineage/naming';
import { storable } from '@/lib/openlineage/text';

export function jobIdOf({ namespace, name, environment }: Name): string {
  return digest('job', storable(namespace), storable(name), environment ?? '');
}

/** A run is (job, runId): real emitters put one runId on two jobs. */
export function runKeyOf(job: Name, runId: string): string {
  return digest('run', jobIdOf(job), canonicalRunId(runId));
}

export type Identified = Name & { id: string };

export function identifyDataset(sent: Name): Identified {
  const { namespace, name } = canonicalName(sent);
  const environment = otherEnvironment(sent.environment);
  return { id: digest('dataset', namespace, name, environment ?? ''), ...nameOf({ namespace, name, environment }) };
}

export type Identify = (sent: Name) => Identified;

/** Column lineage names the same few datasets thousands of times. */
export function rememberingIdentify(): Identify {
  const known = new Map<string, Identified>();
  return (sent) => {
    const key = nameKey(sent);
    const identified = known.get(key) ?? identifyDataset(sent);
    known.set(key, identified);
    return identified;
  };
}

export function nameOf({ namespace, name, environment }: Name): Name {
  return environment ? { namespace, name, environment } : { namespace, name };
}

export function nameKey({ namespace, name, environment }: Name): string {
  return `${namespace}\0${name}\0${environment ?? ''}`;
}
