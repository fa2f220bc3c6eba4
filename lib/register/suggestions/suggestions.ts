import { z } from 'zod';
import { selectAllDatasets } from '@/db/queries/datasets';
import { selectEdges } from '@/db/queries/edges';
import type { Reader, Store } from '@/db/store';
import { groupBy, required, sortBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found, Refusal } from '@/lib/base/refusal';
import { type Actor, recordAct } from '@/lib/evidence/acts';
import { loadSchemas } from '@/lib/lineage/schemas';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import { loadCatalogue } from '../context';
import { type DatasetEvidence, loadDatasetEvidence } from '../dataset-evidence';
import { classificationDocuments } from '../documents';
import { hintsFor, knownCategories, openQuestions } from './hints';

export const suggestionSchema = z.object({
  id: z.string(),
  datasetId: z.string(),
  dataset: nameSchema,
  category: z.string(),
  columns: z.array(z.string()).describe('The columns that hint at it'),
  tagged: z.boolean().describe('A tag says that the data is personal'),
  upstream: nameSchema.nullable().describe('The nearest dataset upstream that is known to hold it'),
});
export type Suggestion = z.infer<typeof suggestionSchema>;

export const answerSchema = z
  .strictObject({
    ids: z.array(z.string()).min(1).optional(),
    datasetId: z.string().optional().describe('All the suggestions for this dataset'),
    namespace: z.string().optional().describe('All the suggestions for this system'),
    accepted: z.boolean(),
  })
  .refine(({ ids, datasetId, namespace }) => [ids, datasetId, namespace].filter(Boolean).length === 1, {
    path: ['ids'],
    message: 'expected one of ids, datasetId and namespace',
  });

const MAX_EDGES = 1_000_000;

const nameOf = (dataset: DatasetEvidence): Name => required(dataset.names[0], 'name');

/** Categories that datasets may hold, from their columns, from PII tags and from upstream. None counts until a person accepts it. */
export async function listSuggestions(db: Reader): Promise<Suggestion[]> {
  const [rows, catalogue] = [await selectAllDatasets(db), await loadCatalogue(db)];
  const datasets = await loadDatasetEvidence(db, new Set(rows.map((row) => row.rootId)));
  const schemas = await loadSchemas(db, rows);
  const known = new Map([...datasets.values()].map((dataset) => [dataset.id, knownCategories(dataset, catalogue)]));
  const questions = new Map([...datasets.values()].map((dataset) => [dataset.id, openQuestions(dataset, catalogue)]));
  const suggestions = new Map<string, Suggestion>();
  const suggestionFor = (dataset: DatasetEvidence, category: string): Suggestion => {
    const id = digest(dataset.id, category);
    const suggestion = suggestions.get(id) ?? {
      id,
      datasetId: dataset.id,
      dataset: nameOf(dataset),
      category,
      columns: [],
      tagged: false,
      upstream: null,
    };
    suggestions.set(id, suggestion);
    return suggestion;
  };

  for (const dataset of datasets.values())
    for (const hint of hintsFor(dataset, schemas.get(dataset.id) ?? [], catalogue))
      Object.assign(suggestionFor(dataset, hint.category), hint);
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
      if (!questions.get(to)?.(category)) continue;
      const suggestion = suggestionFor(required(datasets.get(to), 'dataset'), category);
      if (suggestion.upstream) continue;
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
  { ids, datasetId, namespace, accepted }: z.infer<typeof answerSchema>,
): Promise<{ answered: number }> {
  return store.transaction(async (tx) => {
    const wanted = new Set(ids);
    const chosen = (await listSuggestions(tx)).filter(
      (one) =>
        wanted.has(one.id) ||
        one.datasetId === datasetId ||
        (namespace && one.dataset.namespace === foldNamespace(namespace)),
    );
    if (chosen.length < Math.max(1, wanted.size)) throw new Refusal(409, 'refusal.suggestion-gone');
    const changes = chosen.map(({ id, datasetId, category }) =>
      classificationDocuments.change(id, { datasetId, category, accepted }),
    );
    await recordAct(tx, actor, { action: accepted ? 'suggestion.accept' : 'suggestion.dismiss', changes });
    return { answered: changes.length };
  });
}

/** The suggestion is open again, if its cause still stands. */
export function withdrawAnswer(store: Store, actor: Actor, id: string): Promise<{ answered: number }> {
  return store.transaction(async (tx) => {
    found(await classificationDocuments.get(tx, id), 'notFound.page');
    await recordAct(tx, actor, { action: 'suggestion.withdraw', changes: [classificationDocuments.change(id, null)] });
    return { answered: 1 };
  });
}
