import { z } from 'zod';
import { UNPAGED } from '@/db/paging';
import { pageOfSuggestions, type SuggestionRow } from '@/db/queries/inbox';
import type { Reader, Store } from '@/db/store';
import { found, HttpError } from '@/lib/base/http-error';
import { offsetPage, type Page, type PageQuery } from '@/lib/base/page';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { nameSchema } from '@/lib/openlineage/naming';
import { classificationDocuments } from '../record/documents';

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

const described = (rows: SuggestionRow[]): Suggestion[] =>
  rows.map(({ id, datasetId, namespace, name, category, columns, tagged, upstream }) => ({
    id,
    datasetId,
    dataset: { namespace, name },
    category,
    columns,
    tagged,
    upstream: upstream && { namespace: upstream.namespace, name: upstream.name },
  }));

/** Categories that datasets may hold, from their columns, from PII tags and from upstream. None counts until a person accepts it. */
export function listSuggestions(db: Reader, query: PageQuery): Promise<Page<Suggestion>> {
  return offsetPage(query, (slice) => pageOfSuggestions(db, {}, slice), described);
}

export function answerSuggestions(
  store: Store,
  actor: Actor,
  { ids, datasetId, namespace, accepted }: z.infer<typeof answerSchema>,
): Promise<{ answered: number }> {
  return store.transaction(async (tx) => {
    const filter = {
      ids,
      datasetIds: datasetId ? [datasetId] : undefined,
      namespace: namespace && foldNamespace(namespace),
    };
    const { rows: chosen } = await pageOfSuggestions(tx, filter, UNPAGED);
    if (chosen.length < Math.max(1, new Set(ids).size)) throw new HttpError(409, 'refusal.suggestion-gone');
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
