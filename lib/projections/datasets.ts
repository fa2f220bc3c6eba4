import { selectActivitiesUsing } from '@/db/queries/activities';
import { selectDatasets } from '@/db/queries/datasets';
import { markDirty, WHOLE } from '@/db/queries/dirty';
import { selectBundles } from '@/db/queries/edges';
import { replaceDatasetSummaries, replaceUnknownTags, selectDatasetSummaries } from '@/db/queries/inbox';
import { selectIoSets, selectTouches } from '@/db/queries/io-sets';
import { replaceTerms, replaceUnplaced } from '@/db/queries/terms';
import type { Transaction } from '@/db/store';
import { byId, groupBy, idsOf, pluck, required, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { datasetHistory } from '@/lib/lineage/graph/source';
import { loadVocabulary } from '@/lib/lineage/naming/rules';
import { loadSchemas } from '@/lib/lineage/schemas';
import { loadTags } from '@/lib/lineage/tags';
import type { Name } from '@/lib/openlineage/naming';
import { type OwnHolding, ownHoldings } from '@/lib/register/answers/holdings';
import { isUnplaced, termsOfDataset } from '@/lib/register/answers/terms';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { periodOf } from '@/lib/register/deletion/outlived';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';
import { unknownAmong } from '@/lib/register/evidence/unknown-tags';
import { type Hint, hintsFor, knownCategories } from '@/lib/register/suggestions/hints';
import type { Step } from './step';

export interface DatasetSummary extends Name {
  /** The categories that it is known to hold. */
  known: string[];
  /** Those that a person has accepted or dismissed. */
  answered: string[];
  hints: Hint[];
  holding: OwnHolding;
  /** Its retention period. */
  kept?: string;
}

async function markDependants(tx: Transaction, rootIds: string[]): Promise<void> {
  if (rootIds.length === 0) return;
  const touches = await selectTouches(tx, { rootIds });
  const ioSets = await selectIoSets(tx, new Set(pluck(touches, 'ioSetId')));
  await markDirty(tx, 'job', pluck(ioSets, 'jobId'));
  await markDirty(tx, 'suggestions', rootIds);
  await markDirty(tx, 'dataset-rules', WHOLE);
}

export const projectDatasets: Step = async (tx, ids, now) => {
  const named = (await selectDatasets(tx, 'id', ids)).filter((row) => !row.environment);
  const rootIds = sortedSet(pluck(named, 'rootId'));
  const members = await selectDatasets(tx, 'rootId', rootIds);
  // A name that was a root may have become a member.
  const memberIds = idsOf(members);
  const known = new Map(members.map(({ id, rootId, namespace, name }) => [id, { rootId, namespace, name }]));
  await datasetHistory.record(tx, [...ids, ...memberIds], known, now);
  const held = byId(await selectDatasetSummaries(tx, memberIds));
  const catalogue = await loadCatalogue(tx);
  const vocabulary = await loadVocabulary(tx);
  const datasets = [...(await loadDatasetEvidence(tx, rootIds)).values()];
  const schemas = await loadSchemas(tx, members);
  const holdings = byId(ownHoldings(datasets, schemas, catalogue));
  const tags = await loadTags(tx, members);
  const feeding = (await selectBundles(tx, rootIds, 'output')).flatMap(({ input, output }) => {
    const from = digest(input);
    return output.map((to) => ({ from, to }));
  });
  const sources = groupBy(feeding, ({ to }) => to);

  const rows = byId(
    datasets.map((dataset) => {
      const { id, names, claims, classifications } = dataset;
      const summary: DatasetSummary = {
        ...required(names[0], 'name'),
        known: sortedSet(knownCategories(dataset, catalogue)),
        answered: sortedSet(classifications.map(({ body }) => body.category)),
        hints: hintsFor(dataset, schemas.get(id) ?? [], catalogue),
        holding: required(holdings.get(id), 'holding'),
        kept: periodOf(dataset),
      };
      const said = claims.map(({ topic, value, field }) => [topic, value, field]);
      const shape = digest(summary, names, said, sortedSet(sources.get(id)?.map(({ from }) => from) ?? []));
      return { id, names, summary, shape, digest: digest(shape, claims) };
    }),
  );
  const differing = (part: 'shape' | 'digest'): string[] =>
    memberIds.filter((id) => rows.get(id)?.[part] !== held.get(id)?.[part]);
  const changed = differing('digest');
  const reshaped = differing('shape');
  await replaceDatasetSummaries(
    tx,
    changed,
    changed.flatMap((id) => rows.get(id) ?? []),
  );
  const placed = reshaped.flatMap((id) => rows.get(id) ?? []);
  await replaceTerms(
    tx,
    reshaped,
    placed.flatMap(({ summary, names }) => termsOfDataset(summary.holding, names)),
  );
  await replaceUnplaced(tx, reshaped, placed.map(({ summary }) => summary.holding).filter(isUnplaced));
  await replaceUnknownTags(
    tx,
    memberIds,
    [...rows.values()].flatMap(({ id, summary: { namespace, name } }) =>
      unknownAmong(tags.get(id) ?? [], { id, namespace, name, isJob: false }, vocabulary, catalogue),
    ),
  );
  await markDirty(
    tx,
    'activity',
    (await selectActivitiesUsing(tx, changed)).map(({ activityId }) => activityId),
  );
  await markDependants(tx, reshaped);
};
