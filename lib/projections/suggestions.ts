import { UNPAGED } from '@/db/paging';
import { selectNeighbours } from '@/db/queries/edges';
import { pageOfSuggestions, replaceSuggestions, type SuggestionRow, selectDatasetSummaries } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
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

async function withAllDownstream(db: Reader, ids: string[]): Promise<Set<string>> {
  const reached = new Set(ids);
  for (let rootIds = ids; rootIds.length > 0; ) {
    const edges = await selectNeighbours(db, { rootIds, direction: 'downstream' });
    rootIds = sortedSet(edges.map(({ to }) => to)).filter((id) => !reached.has(id));
    for (const id of rootIds) reached.add(id);
  }
  return reached;
}

/** A change to one dataset can reach all that lie downstream of it. What lies outside that stands, and is read as stored. */
export const projectSuggestions: Step = async (tx, ids) => {
  const region = await withAllDownstream(tx, ids);
  const onward = groupBy(await selectNeighbours(tx, { rootIds: region, direction: 'upstream' }), ({ from }) => from);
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
      for (const { to } of onward.get(datasetId) ?? []) {
        const target = summaries.get(to);
        // A dismissal, or a tag that says "no personal data", stops a category from travelling on.
        if (!target || target.impersonal || [...target.known, ...target.answered].includes(category)) continue;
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
