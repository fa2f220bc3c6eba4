import { z } from 'zod';
import { selectAllDatasets } from '@/db/queries/datasets';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader } from '@/db/store';
import { groupBy, required, sortBy } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { MODEL } from '@/lib/lineage/facet-sources';
import { loadVocabulary } from '@/lib/lineage/naming/rules';
import { loadTags, type StatedTag } from '@/lib/lineage/tags';
import { isLegalBasis, readLegalBasis } from '@/lib/openlineage/legal-basis';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import { type Meaning, mappingKey, valuesOfTag } from '@/lib/openlineage/vocabulary/meaning';
import type { Catalogue } from './catalogue';
import { specialCategoryOf } from './claims';
import { loadCatalogue } from './context';
import { isKnownCountry, readCountry } from './countries';
import { readPeriod } from './period';

export const unknownTagSchema = z.object({
  id: z.string(),
  key: z.string(),
  value: z.string(),
  topic: z
    .string()
    .nullable()
    .describe('Set where the key is understood, and the value goes into the record as written'),
  datasets: z.int(),
  columns: z.int(),
  jobs: z.int(),
  example: nameSchema,
});
export type UnknownTag = z.infer<typeof unknownTagSchema>;

function isListed({ topic, value }: Meaning, catalogue: Catalogue): boolean {
  if (topic === 'data_category') return catalogue.find('data', value) !== undefined;
  if (topic === 'subject_type') return value === 'none' || catalogue.find('subject', value) !== undefined;
  if (topic === 'special_category') return specialCategoryOf(value, catalogue) !== undefined;
  if (topic === 'residency') return isKnownCountry(readCountry(value));
  if (topic === 'retention') return /^P\d/.test(readPeriod(value)) || catalogue.find('retention', value) !== undefined;
  return topic !== 'legal_basis' || isLegalBasis(readLegalBasis(value));
}

interface Usage extends StatedTag {
  owner: Name & { id: string };
  isJob: boolean;
}

async function loadUsages(db: Reader): Promise<Usage[]> {
  const datasets = await selectAllDatasets(db);
  const jobs = await selectJobs(db);
  const tags = await loadTags(db, [...datasets, ...jobs.map(({ id }) => ({ id, rootId: id }))]);
  const of = (owners: Usage['owner'][], isJob: boolean): Usage[] =>
    owners.flatMap((owner) =>
      (tags.get(owner.id) ?? [])
        .filter(({ source }) => source !== MODEL)
        .flatMap((tag) => valuesOfTag(tag).map((value) => ({ ...tag, value, owner, isJob }))),
    );
  return [...of(datasets, false), ...of(jobs, true)];
}

/** Every key and value that stands on a job, a dataset or a column, and that is not understood. The commonest come first. */
export async function listUnknownTags(db: Reader): Promise<UnknownTag[]> {
  const vocabulary = await loadVocabulary(db);
  const catalogue = await loadCatalogue(db);
  const byTag = groupBy(await loadUsages(db), ({ key, value }) => mappingKey(key, value));
  const unknown = [...byTag].flatMap(([id, usages]) => {
    const { key, value, owner } = required(
      sortBy(
        usages,
        (one) => one.owner.name,
        (one) => one.key + one.value,
      )[0],
      'tag',
    );
    const meanings = vocabulary({ key, value });
    const stray = meanings?.find((one) => !isListed(one, catalogue));
    if (meanings && !stray) return [];
    const count = (own: Usage[], keyOf = (one: Usage): string => one.owner.id): number => new Set(own.map(keyOf)).size;
    return {
      id: digest(id),
      key,
      value,
      topic: stray?.topic ?? null,
      datasets: count(usages.filter((one) => !one.isJob)),
      columns: count(
        usages.filter((one) => one.field !== null),
        (one) => one.owner.id + one.field,
      ),
      jobs: count(usages.filter((one) => one.isJob)),
      example: { namespace: owner.namespace, name: owner.name },
    };
  });
  return sortBy(
    unknown,
    (one) => -(one.datasets + one.jobs),
    (one) => one.key,
    (one) => one.value,
  );
}
