import { z } from 'zod';
import { pageOfUnknownTagIds, selectUnknownTags, type UnknownTagRow } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required, sortBy, sortByFields, sumOf } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import { MODEL } from '@/lib/lineage/facet-sources';
import type { StatedTag } from '@/lib/lineage/tags';
import { isLegalBasis, readLegalBasis } from '@/lib/openlineage/legal-basis';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import type { Vocabulary } from '@/lib/openlineage/vocabulary/meaning';
import { type Meaning, mappingKey, valuesOfTag } from '@/lib/openlineage/vocabulary/meaning';
import type { Catalogue } from '../catalogues/catalogue';
import { isKnownCountry, readCountry } from '../record/countries';
import { readPeriod } from '../record/period';
import { specialCategoryOf } from './claims';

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
  if (topic === 'data_category') return catalogue.loose.find('data', value) !== undefined;
  if (topic === 'subject_type') return value === 'none' || catalogue.loose.find('subject', value) !== undefined;
  if (topic === 'special_category') return specialCategoryOf(value, catalogue) !== undefined;
  if (topic === 'residency') return isKnownCountry(readCountry(value));
  if (topic === 'retention')
    return /^P\d/.test(readPeriod(value)) || catalogue.loose.find('retention', value) !== undefined;
  return topic !== 'legal_basis' || isLegalBasis(readLegalBasis(value));
}

/** Those of a job's or a dataset's tags that are not understood. */
export function unknownAmong(
  tags: StatedTag[],
  owner: Name & { id: string; isJob: boolean },
  vocabulary: Vocabulary,
  catalogue: Catalogue,
): UnknownTagRow[] {
  const { id: ownerId, namespace, name, isJob } = owner;
  const values = tags
    .filter(({ source }) => source !== MODEL)
    .flatMap((tag) => valuesOfTag(tag).map((value) => ({ ...tag, value })));
  const ordered = sortBy(values, (one) => one.key + one.value);
  const byTag = groupBy(ordered, ({ key, value }) => mappingKey(key, value));
  return [...byTag].flatMap(([id, same]) => {
    const { key, value } = required(same[0], 'tag');
    const meanings = vocabulary({ key, value });
    const stray = meanings?.find((one) => !isListed(one, catalogue));
    if (meanings && !stray) return [];
    const columns = new Set(pluck(same, 'field')).size;
    const topic = stray?.topic ?? null;
    return { ownerId, tagId: digest(id), key, value, topic, namespace, name, jobs: Number(isJob), columns };
  });
}

async function describeTags(db: Reader, ids: string[]): Promise<UnknownTag[]> {
  const byTag = groupBy(sortByFields(await selectUnknownTags(db, ids), 'name', 'ownerId'), ({ tagId }) => tagId);
  return ids.flatMap((id) => {
    const owners = byTag.get(id) ?? [];
    if (!owners[0]) return [];
    const { key, value, topic, namespace, name } = owners[0];
    const jobs = sumOf(owners, 'jobs');
    const counts = { datasets: owners.length - jobs, columns: sumOf(owners, 'columns'), jobs };
    return { id, key, value, topic, ...counts, example: { namespace, name } };
  });
}

/** The commonest come first. */
export function listUnknownTags(db: Reader, query: PageQuery & { q?: string }): Promise<Page<UnknownTag>> {
  return offsetPage(
    query,
    (slice) => pageOfUnknownTagIds(db, query.q ?? '', slice),
    (ids) => describeTags(db, ids),
  );
}
