import { selectDatasets } from '@/db/queries/datasets';
import type { Reader } from '@/db/store';
import { groupBy, idsOf, mapValues, sortBy, sortByFields, uniqueBy } from '@/lib/base/collections';
import type { Revision } from '@/lib/evidence/documents';
import { columnTagDocuments } from '@/lib/lineage/column-tags';
import { MODEL } from '@/lib/lineage/facet-sources';
import { nameKey } from '@/lib/lineage/identity';
import { statedAbout } from '@/lib/lineage/naming/former-ids';
import { loadVocabulary } from '@/lib/lineage/naming/rules';
import { loadTags, type StatedTag } from '@/lib/lineage/tags';
import type { Name } from '@/lib/openlineage/naming';
import type { Meaning, Vocabulary } from '@/lib/openlineage/vocabulary/meaning';
import { statedBy } from '../catalogues/context';
import { type Classification, classificationDocuments } from '../record/documents';
import type { Origin } from '../record/origin';

/** One thing that a source or a person says about a job, a dataset or its column. */
export interface Claim extends Meaning {
  field: string | null;
  source: string;
  origin: Origin;
}

export interface DatasetEvidence {
  id: string;
  /** The dataset's own name first. */
  names: Name[];
  claims: Claim[];
  /** People's answers to suggestions. The accepted ones are among the claims. */
  classifications: Revision<Classification>[];
}

const PERSON = 'person';

function claimsIn(tags: StatedTag[], vocabulary: Vocabulary): Claim[] {
  return tags.flatMap(({ field, source, eventId, ...tag }) =>
    (vocabulary(tag) ?? []).map(
      (meaning): Claim => ({ ...meaning, field, source, origin: { kind: 'evidenced', events: [eventId] } }),
    ),
  );
}

export async function loadDatasetEvidence(
  db: Reader,
  rootIds: Iterable<string>,
  asOf?: number,
): Promise<Map<string, DatasetEvidence>> {
  const members = await selectDatasets(db, 'rootId', rootIds);
  if (members.length === 0) return new Map();
  const tags = await loadTags(db, members, asOf);
  const vocabulary = await loadVocabulary(db, asOf);
  const tagged = await statedAbout(db, columnTagDocuments, idsOf(members), asOf);
  const classified = await statedAbout(db, classificationDocuments, idsOf(members), asOf);
  const byDataset = groupBy(members, (row) => row.rootId);
  return mapValues(byDataset, (unsorted, id): DatasetEvidence => {
    const rows = sortBy(sortByFields(unsorted, 'id'), (row) => Number(row.id !== id));
    const classifications = idsOf(rows).flatMap(classified);
    const declared = (revision: Revision<unknown>, meaning: Meaning, field: string | null): Claim => ({
      ...meaning,
      field,
      source: PERSON,
      origin: { kind: 'declared', ...statedBy(revision) },
    });
    const names = rows.map(({ namespace, name }) => ({ namespace, name }));
    return {
      id,
      names: uniqueBy(names, nameKey),
      claims: [
        ...claimsIn(tags.get(id) ?? [], vocabulary),
        ...classifications
          .filter(({ body }) => body.accepted)
          .map((one) => declared(one, { topic: 'data_category', value: one.body.category }, null)),
        ...idsOf(rows)
          .flatMap(tagged)
          .flatMap((one) => (vocabulary(one.body) ?? []).map((meaning) => declared(one, meaning, one.body.column))),
      ],
      classifications,
    };
  });
}

/** By job: what its own tags and its runs' say. What dbt says of a model's data counts with its table instead. */
export async function loadJobClaims(db: Reader, jobIds: string[], asOf?: number): Promise<Map<string, Claim[]>> {
  const owners = jobIds.map((id) => ({ id, rootId: id }));
  const tags = await loadTags(db, owners, asOf);
  const vocabulary = await loadVocabulary(db, asOf);
  const ofJob = ({ source, topic }: Claim): boolean =>
    source !== MODEL || topic === 'purpose' || topic === 'legal_basis';
  return mapValues(tags, (own) => claimsIn(own, vocabulary).filter(ofJob));
}
