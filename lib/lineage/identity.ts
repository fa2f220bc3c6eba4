import { digest } from '@/lib/base/digest';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { canonicalName, canonicalRunId, type Name } from '@/lib/openlineage/naming';
import { storable } from '@/lib/openlineage/text';
import { oncePerName } from './name-memo';

export const jobIdOf = oncePerName(2 ** 20, (job): string =>
  digest('job', storable(job.namespace), storable(job.name), job.environment ?? ''),
);

/** A run is (job, runId): real emitters put one runId on two jobs. */
export function runKeyOf(job: Name, runId: string): string {
  return digest('run', jobIdOf(job), canonicalRunId(runId));
}

export type Identified = Name & { id: string };

/** One use of a name that has stood for several tables. */
export type UsedName = Name & { use?: string };

/** For a name that is canonical already. */
export function datasetIdOf({ namespace, name, environment }: Name): string {
  return digest('dataset', namespace, name, otherEnvironment(environment) ?? '');
}

/** A name's own row. Which dataset a name in an event stands for is decided in `naming/`. */
export function identifyDataset(sent: UsedName): Identified {
  const name = nameOf({ ...canonicalName(sent), environment: otherEnvironment(sent.environment) });
  return { id: sent.use ? digest(datasetIdOf(name), sent.use) : datasetIdOf(name), ...name };
}

const identifyName = oncePerName(2 ** 22, identifyDataset);

/** `identifyDataset`, remembered. */
export function identify(sent: UsedName): Identified {
  return sent.use ? identifyDataset(sent) : identifyName(sent);
}

export function nameOf({ namespace, name, environment }: Name): Name {
  return environment ? { namespace, name, environment } : { namespace, name };
}

export function nameKey({ namespace, name, environment }: Name): string {
  return `${namespace}\0${name}\0${environment ?? ''}`;
}

/** The activity that a purpose makes, unless it is an alias. */
export const purposeId = (purpose: string): string => digest('purpose', purpose);
