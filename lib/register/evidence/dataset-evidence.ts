import { selectDatasets } from '@/db/queries/datasets';
import type { Reader } from '@/db/store';
import { groupBy, indexBy, sortBy, uniqueBy } from '@/lib/base/collections';
import type { Revision } from '@/lib/evidence/documents';
import { columnTagDocuments } from '@/lib/lineage/column-tags';
import { MODEL } from '@/lib/lineage/facet-sources';
import { nameKey } from '@/lib/lineage/identity';
import { followNames } from '@/lib/lineage/naming/former-ids';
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
  const tagged = await followNames(db, await columnTagDocuments.all(db, { asOf }), ({ body }) => body.datasetId);
  const classified = await followNames(
    db,
    await classificationDocuments.all(db, { asOf }),
    ({ body }) => body.datasetId,
  );
  const datasets = Array.from(
    groupBy(members, (row) => row.rootId),
    ([id, unsorted]): DatasetEvidence => {
      const rows = sortBy(
        unsorted,
        (row) => (row.id === id ? 0 : 1),
        (row) => row.id,
      );
      const classifications = rows.flatMap((row) => classified.get(row.id) ?? []).map(({ item }) => item);
      const declared = (revision: Revision<unknown>, meaning: Meaning, field: string | null): Claim => ({
        ...meaning,
        field,
        source: PERSON,
        origin: { kind: 'declared', ...statedBy(revision) },
      });
      return {
        id,
        names: uniqueBy(
          rows.map(({ namespace, name }) => ({ namespace, name })),
          nameKey,
        ),
        claims: [
          ...claimsIn(tags.get(id) ?? [], vocabulary),
          ...classifications
            .filter(({ body }) => body.accepted)
            .map((one) => declared(one, { topic: 'data_category', value: one.body.category }, null)),
          ...rows
            .flatMap((row) => tagged.get(row.id) ?? [])
            .flatMap(({ item }) =>
              (vocabulary(item.body) ?? []).map((meaning) => declared(item, meaning, item.body.column)),
            ),
        ],
        classifications,
      };
    },
  );
  return indexBy(datasets, ({ id }) => id);
}

/** By job: what its own tags and its runs' say. What dbt says of a model's data counts with its table instead. */
export async function loadJobClaims(db: Reader, jobIds: string[], asOf?: number): Promise<Map<string, Claim[]>> {
  const tags = await loadTags(
    db,
    jobIds.map((id) => ({ id, rootId: id })),
    asOf,
  );
  const vocabulary = await loadVocabulary(db, asOf);
  const ofJob = ({ source, topic }: Claim): boolean =>
    source !== MODEL || topic === 'purpose' || topic === 'legal_basis';
  return new Map(Array.from(tags, ([id, own]) => [id, claimsIn(own, vocabulary).filter(ofJob)]));
}
