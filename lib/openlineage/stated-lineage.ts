import type { StatedLineage, StatedSource } from './event';
import type { Facet } from './facets';
import type { Name } from './naming';

type Sources = Facet<'datasetLineage'>;
type Entity = NonNullable<Sources['inputs']>[number];

const isJob = (entity: Entity): boolean => entity.type?.toUpperCase() === 'JOB';

function datasetOf(entity: Entity): Name | null {
  return !isJob(entity) && entity.namespace && entity.name ? { namespace: entity.namespace, name: entity.name } : null;
}

export function fromColumnLineage(target: Name, facet: Facet<'columnLineage'>): StatedLineage {
  type InputField = NonNullable<typeof facet.dataset>[number];
  const source = (input: InputField, toColumn: string | null, olderType: string | null): StatedSource => ({
    from: { namespace: input.namespace, name: input.name },
    fromColumn: input.field,
    toColumn,
    // Before `transformations`, emitters wrote IDENTITY or MASKED on the output column.
    transformations:
      input.transformations ??
      (olderType === 'IDENTITY' || olderType === 'MASKED'
        ? [{ type: 'DIRECT', subtype: olderType, masking: olderType === 'MASKED' }]
        : []),
  });
  const sources = [
    ...facet.fields.flatMap(([column, field]) =>
      field.inputFields.map((input) => source(input, column, field.transformationType)),
    ),
    ...(facet.dataset ?? []).map((input) => source(input, null, null)),
  ];
  return [{ target, sources }];
}

function sourcesOf({ inputs, fields }: Sources, feedingJob: (job: Entity) => Entity[]): StatedSource[] {
  const byColumn: [string | null, Entity[]][] = [
    [null, inputs ?? []],
    ...(fields ?? []).map(([column, field]): [string, Entity[]] => [column, field.inputs]),
  ];
  return byColumn.flatMap(([toColumn, entities]) =>
    entities
      .flatMap((entity) => (isJob(entity) ? feedingJob(entity) : [entity]))
      .flatMap((entity) => {
        const from = datasetOf(entity);
        return from
          ? [{ from, fromColumn: entity.field ?? null, toColumn, transformations: entity.transformations ?? [] }]
          : [];
      }),
  );
}

export function fromDatasetLineage(target: Name, facet: Sources): StatedLineage {
  return [{ target, sources: sourcesOf(facet, () => []) }];
}

/** Where a job is named as a source, the datasets that the same facet says feed that job take its place. */
export function fromJobLineage(ownJob: Name, { entries }: Facet<'jobLineage'>): StatedLineage {
  const jobKey = (job: Entity): string => JSON.stringify([job.namespace ?? ownJob.namespace, job.name ?? ownJob.name]);
  const jobs = entries.filter(isJob);
  const feedingJob = (job: Entity): Entity[] =>
    jobs.filter((entry) => jobKey(entry) === jobKey(job)).flatMap((entry) => entry.inputs ?? []);
  return entries.flatMap((entry) => {
    const target = datasetOf(entry);
    return target ? [{ target, sources: sourcesOf(entry, feedingJob) }] : [];
  });
}
