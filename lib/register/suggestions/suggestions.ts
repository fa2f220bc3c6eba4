import { z } from 'zod';
import { selectAllDatasets } from '@/db/queries/datasets';
import { selectEdges } from '@/db/queries/edges';
import type { Reader, Store } from '@/db/store';
import { groupBy, required, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { Refusal } from '@/lib/base/refusal';
import { type Actor, recordAct } from '@/lib/evidence/acts';
import { fieldsIn, standingFacets } from '@/lib/lineage/datasets';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import type { Catalogue } from '../catalogue';
import { loadCatalogue } from '../context';
import { classificationDocuments } from '../documents';
import { type DatasetEvidence, loadDatasetEvidence } from '../estate';
import { fromTags, holdsNoPersonalData } from '../proposals';
import { categoryOfColumn } from './column-names';

export const suggestionSchema = z.object({
  id: z.string(),
  datasetId: z.string(),
  dataset: nameSchema,
  category: z.string(),
  columns: z.array(z.string()).describe('The columns whose names hint at it'),
  upstream: nameSchema.nullable().describe('The nearest dataset upstream that is known to hold it'),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

export const answerSchema = z.strictObject({ ids: z.array(z.string()).min(1), accepted: z.boolean() });

const MAX_EDGES = 1_000_000;

const nameOf = (dataset: DatasetEvidence): Name => required(dataset.names[0], 'name');

function knownCategories(dataset: DatasetEvidence, catalogue: Catalogue): string[] {
  return fromTags(dataset, catalogue).flatMap(({ section, entry }) =>
    section === 'data' ? String(entry.category) : [],
  );
}

/** Categories that datasets may hold, from their column names and from upstream. None counts until a person accepts it. */
export async function listSuggestions(db: Reader): Promise<Suggestion[]> {
  const [rows, catalogue] = [await selectAllDatasets(db), await loadCatalogue(db)];
  const datasets = await loadDatasetEvidence(db, new Set(rows.map((row) => row.rootId)));
  const schemas = await standingFacets(db, rows, 'schema');
  const known = new Map([...datasets.values()].map((dataset) => [dataset.id, knownCategories(dataset, catalogue)]));
  const suggestions = new Map<string, Suggestion>();
  const suggestionFor = (dataset: DatasetEvidence, category: string): Suggestion | undefined => {
    const answered =
      known.get(dataset.id)?.includes(category) ||
      dataset.classifications.some(({ body }) => body.category === category);
    if (answered || holdsNoPersonalData(dataset)) return undefined;
    const id = digest(dataset.id, category);
    const suggestion = suggestions.get(id) ?? {
      id,
      datasetId: dataset.id,
      dataset: nameOf(dataset),
      category,
      columns: [],
      upstream: null,
    };
    suggestions.set(id, suggestion);
    return suggestion;
  };

  for (const dataset of datasets.values()) {
    for (const { name } of fieldsIn(schemas.get(dataset.id))) {
      const category = categoryOfColumn(name);
      if (category && catalogue.find('data', category)) suggestionFor(dataset, category)?.columns.push(name);
    }
  }
  // A dismissal, or a tag that says "no personal data", stops a category from travelling on.
  const onward = groupBy(
    await selectEdges(db, { rootIds: datasets.keys(), direction: 'downstream' }, MAX_EDGES),
    (edge) => edge.from,
  );
  const queue = sortBy(datasets.values(), ({ id }) => id).flatMap((source) =>
    sortedSet(known.get(source.id) ?? []).map((category) => ({ at: source.id, category, source })),
  );
  for (const { at, category, source } of queue) {
    for (const { to } of onward.get(at) ?? []) {
      const suggestion = suggestionFor(required(datasets.get(to), 'dataset'), category);
      if (!suggestion || suggestion.upstream) continue;
      suggestion.upstream = nameOf(source);
      queue.push({ at: to, category, source });
    }
  }
  return sortBy(
    suggestions.values(),
    (one) => one.category,
    (one) => one.dataset.namespace,
    (one) => one.dataset.name,
  );
}

export function answerSuggestions(
  store: Store,
  actor: Actor,
  { ids, accepted }: z.infer<typeof answerSchema>,
): Promise<{ answered: number }> {
  return store.transaction(async (tx) => {
    const wanted = new Set(ids);
    const chosen = (await listSuggestions(tx)).filter(({ id }) => wanted.has(id));
    if (chosen.length < wanted.size) throw new Refusal(409, 'refusal.suggestion-gone');
    const changes = chosen.map(({ id, datasetId, category }) =>
      classificationDocuments.change(id, { datasetId, category, accepted }),
    );
    await recordAct(tx, actor, { action: accepted ? 'suggestion.accept' : 'suggestion.dismiss', changes });
    return { answered: changes.length };
  });
}
