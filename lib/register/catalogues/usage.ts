import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import type { Reader } from '@/db/store';
import { byId, groupBy, isPresent, mapValues, pluck, sortBy, sortedSet, uniqueById } from '@/lib/base/collections';
import { tagMappingDocuments } from '@/lib/lineage/naming/rules';
import type { Register } from '../activities/load-register';
import { pendingMerges } from '../activities/merging/pending';
import { classificationDocuments } from '../record/documents';
import { CATALOGUES, type CatalogueKind } from '../record/fields';
import { termsIn, termsUsedBy } from '../record/terms';
import { alikeTerms } from './alike';
import type { CatalogueEntry } from './entry';

export const usageSchema = z.object({
  usedBy: z.array(z.object({ id: z.string(), name: z.string() })),
  alike: z.string().nullable().describe('An entry’s id, or a text, that may mean the same'),
});
type Usage = z.infer<typeof usageSchema>;

/** By an entry's id, or by a text that is no entry: the activities that name it in their draft or their approved version. */
function activitiesByTerm({ activityViews, context }: Register, kind: CatalogueKind): Map<string, Usage['usedBy']> {
  const uses = activityViews.flatMap(({ activity: { id, name }, document, approved }) =>
    [document.record, approved?.body.record]
      .filter(isPresent)
      .flatMap(termsIn)
      .flatMap((one) =>
        one.kind === kind ? { term: context.catalogue.resolve(kind, one.term), user: { id, name } } : [],
      ),
  );
  return mapValues(
    groupBy(uses, ({ term }) => term),
    (own) => uniqueById(pluck(own, 'user')),
  );
}

/** A kind's entries, and the texts that records hold in the place of one. */
export function catalogueUsage(
  register: Register,
  kind: CatalogueKind,
): { entries: (CatalogueEntry & Usage)[]; unlisted: ({ term: string } & Usage)[] } {
  const { catalogue } = register.context;
  const users = activitiesByTerm(register, kind);
  const texts = [...users.keys()].filter((term) => !catalogue.find(kind, term) && !/^P\d+[YMWD]$/.test(term));
  const commonestFirst = sortBy(
    texts,
    (term) => -(users.get(term)?.length ?? 0),
    (term) => term,
  );
  const alike = alikeTerms(kind, catalogue, commonestFirst);
  const usageOf = (term: string): Usage => ({ usedBy: users.get(term) ?? [], alike: alike.get(term) ?? null });
  return {
    entries: catalogue.entries
      .filter((entry) => entry.kind === kind)
      .map((entry) => ({ ...entry, ...usageOf(entry.id) })),
    unlisted: commonestFirst.map((term) => ({ term, ...usageOf(term) })),
  };
}

/** By entry: the names of all that refers to it, and would show its id once it is gone. */
export async function usersOfEntries(
  db: Reader,
  register: Register,
): Promise<Map<CatalogueEntry | undefined, string[]>> {
  const { catalogue } = register.context;
  const use = (
    kind: CatalogueKind,
    term: string | null,
    name: string = '',
  ): { entry?: CatalogueEntry; name: string } => ({
    entry: term === null ? undefined : catalogue.find(kind, term),
    name,
  });
  // Undoing a merge brings both records back.
  const merged = (await pendingMerges(db)).flatMap(({ body }) => [body.before.record, body.other.record]);
  const accepted = pluck(await classificationDocuments.all(db), 'body').filter((one) => one.accepted);
  const datasets = byId(await selectDatasets(db, 'id', pluck(accepted, 'datasetId')));
  const tags = pluck(await tagMappingDocuments.all(db), 'body');
  const uses = [
    ...CATALOGUES.flatMap((kind) => [
      ...[...activitiesByTerm(register, kind)].flatMap(([term, users]) =>
        users.map(({ name }) => use(kind, term, name)),
      ),
      ...tags.map(({ as, key }) => use(kind, as ?? null, key)),
    ]),
    ...catalogue.entries.flatMap(({ recipient, subProcessors, name }) =>
      [recipient, ...subProcessors].map((one) => use('recipient', one, name)),
    ),
    ...register.context.attachments.map(({ recipientId, fileName }) => use('recipient', recipientId, fileName)),
    ...merged.flatMap((record) => termsUsedBy(record, catalogue).map((entry) => ({ entry, name: record.name }))),
    ...accepted.map(({ category, datasetId }) => use('data', category, datasets.get(datasetId)?.name)),
  ];
  return mapValues(
    groupBy(
      uses.filter(({ name }) => name),
      ({ entry }) => entry,
    ),
    (own) => sortedSet(pluck(own, 'name')),
  );
}
