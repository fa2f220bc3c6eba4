import { UNPAGED } from '@/db/paging';
import { clearMarks } from '@/db/queries/dirty';
import { selectBundles } from '@/db/queries/edges';
import { pageOfSuggestions, replaceSuggestions, type SuggestionRow, selectDatasetSummaries } from '@/db/queries/inbox';
import type { Transaction } from '@/db/store';
import { groupBy, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { DatasetSummary } from './datasets';
import type { Step } from './step';

/** A dataset holds a category, or may have it from `upstream`, and hands it on. */
interface Offer {
  datasetId: string;
  category: string;
  upstream: NonNullable<SuggestionRow['upstream']>;
}

/** All that lies downstream, with the dirty datasets that feed it: each of those would have it worked out once more. */
async function regionOf(tx: Transaction, ids: string[]): Promise<Set<string>> {
  const region = new Set(ids);
  const fresh = (found: string[]): string[] => sortedSet(found).filter((id) => !region.has(id));
  for (let rootIds = ids; rootIds.length > 0; ) {
    const targets = fresh((await selectBundles(tx, rootIds, 'input')).flatMap(({ output }) => output));
    const sources = fresh((await selectBundles(tx, rootIds, 'output')).flatMap(({ input }) => input));
    rootIds = sortedSet([...targets, ...(await clearMarks(tx, 'suggestions', [...targets, ...sources]))]);
    for (const id of rootIds) region.add(id);
  }
  return region;
}

/** A change to one dataset can reach all that lie downstream of it. What lies outside that stands, and is read as stored. */
export const projectSuggestions: Step = async (tx, ids) => {
  const region = await regionOf(tx, ids);
  // Each bundle hands a category on once, from the nearest dataset that offers it.
  const bundles = (await selectBundles(tx, region, 'output')).map((bundle) => ({
    ...bundle,
    handed: new Set<string>(),
  }));
  const onward = groupBy(
    bundles.flatMap((bundle) => bundle.input.map((from) => ({ from, bundle }))),
    ({ from }) => from,
  );
  const takersOf = ({ datasetId, category }: Offer): string[] =>
    (onward.get(datasetId) ?? []).flatMap(({ bundle: { handed, output } }) => {
      if (handed.has(category)) return [];
      handed.add(category);
      return output.filter((id) => region.has(id));
    });
  const outside = [...onward.keys()].filter((id) => !region.has(id));
  const summaries = new Map(
    (await selectDatasetSummaries(tx, [...region, ...outside])).map(({ id, summary }) => [id, summary]),
  );
  const rows = new Map<string, SuggestionRow>();
  const rowFor = (datasetId: string, { namespace, name }: DatasetSummary, category: string): SuggestionRow => {
    const id = digest(datasetId, category);
    const row = rows.get(id) ?? {
      id,
      datasetId,
      namespace,
      name,
      category,
      columns: [],
      tagged: false,
      upstream: null,
    };
    rows.set(id, row);
    return row;
  };
  for (const [id, summary] of summaries)
    for (const hint of region.has(id) ? summary.hints : []) Object.assign(rowFor(id, summary, hint.category), hint);

  const held = [...summaries].flatMap(([id, { namespace, name, known }]) =>
    known.map((category): Offer => ({ datasetId: id, category, upstream: { id, namespace, name, distance: 0 } })),
  );
  const inherited = (await pageOfSuggestions(tx, { datasetIds: outside }, UNPAGED)).rows.flatMap(
    ({ datasetId, category, upstream }) => (upstream ? { datasetId, category, upstream } : []),
  );
  const byDistance = groupBy([...held, ...inherited], ({ upstream }) => upstream.distance);
  for (let distance = 0; byDistance.size > 0; byDistance.delete(distance++)) {
    const further = byDistance.get(distance + 1) ?? [];
    for (const { datasetId, category, upstream } of sortBy(
      byDistance.get(distance) ?? [],
      (offer) => offer.upstream.id,
    )) {
      for (const to of takersOf({ datasetId, category, upstream })) {
        const target = summaries.get(to);
        // A dismissal, or a tag that says "no personal data", stops a category from travelling on.
        if (!target || target.holding.impersonal || [...target.known, ...target.answered].includes(category)) continue;
        const row = rowFor(to, target, category);
        if (row.upstream) continue;
        row.upstream = { ...upstream, distance: distance + 1 };
        further.push({ datasetId: to, category, upstream: row.upstream });
      }
    }
    if (further.length > 0) byDistance.set(distance + 1, further);
  }
  await replaceSuggestions(tx, [...region], rows.values());
};
