import { z } from 'zod';
import { selectActivitiesUsing } from '@/db/queries/activities';
import { selectDatasets } from '@/db/queries/datasets';
import { selectDatasetSummaries, selectSuggestedCategories } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { byId, groupBy, pluck, required, sortedSet, uniqueBy } from '@/lib/base/collections';
import { sortByName } from '@/lib/lineage/datasets';
import { loadSchemas } from '@/lib/lineage/schemas';
import type { Field } from '@/lib/openlineage/event';
import { nameSchema } from '@/lib/openlineage/naming';
import type { Catalogue } from '../catalogues/catalogue';
import { fromClaims, holdsNoPersonalData } from '../evidence/claims';
import { type DatasetEvidence, loadDatasetEvidence } from '../evidence/dataset-evidence';
import { systemFinder } from '../evidence/proposals';
import { classifyColumns } from '../suggestions/columns/classify';
import { SOURCES } from './involved';

const heldSchema = z.object({
  kind: z.enum(['subject', 'data', 'special']),
  term: z.string(),
  source: z.enum(SOURCES),
});
export type Held = z.infer<typeof heldSchema>;

/** In no language. Cases store it: add to it, never change it. */
export const datasetHoldingSchema = nameSchema.extend({
  id: z.string(),
  system: z.string().describe('A catalogue id, or the namespace'),
  categories: z.array(z.string()).describe('Catalogue ids. `holds` says which are only suggested.'),
  holds: z.array(heldSchema),
  impersonal: z.boolean().describe('It is said to hold no personal data'),
  identifiers: z.array(z.string()).describe('The columns whose names suggest that they identify a person'),
  owner: z.string().nullable(),
  activityIds: z.array(z.string()),
});
export type DatasetHolding = z.infer<typeof datasetHoldingSchema>;

const KINDS: Record<string, Held['kind']> = { subjects: 'subject', data: 'data', specialCategories: 'special' };
const IDENTIFYING = ['name', 'contact', 'identifier', 'official-id', 'online-id'];

export const termsOf = ({ holds }: Pick<DatasetHolding, 'holds'>, kind: Held['kind']): string[] =>
  holds.flatMap((one) => (one.kind === kind ? one.term : []));

export function withSuggested(holds: Held[], kind: Held['kind'], term: string | null | undefined): Held[] {
  return !term || termsOf({ holds }, kind).includes(term) ? holds : [...holds, { kind, term, source: 'suggested' }];
}

/** What follows from a dataset alone. The projector stores it. */
export type OwnHolding = Omit<DatasetHolding, 'categories' | 'activityIds'>;

export function ownHoldings(
  datasets: Iterable<DatasetEvidence>,
  schemas: Map<string, Field[]>,
  catalogue: Catalogue,
): OwnHolding[] {
  const systemOf = systemFinder(catalogue);
  return Array.from(datasets, (dataset) => {
    const { id, names, claims } = dataset;
    const own = required(names[0], 'name');
    const impersonal = holdsNoPersonalData(dataset);
    const said = fromClaims(dataset, catalogue).flatMap(({ section, entry, origin }): Held[] => {
      const [kind, term] = [KINDS[section], String(entry.subject ?? entry.category ?? entry.special)];
      return kind ? [{ kind, term, source: origin.kind === 'declared' ? 'declared' : 'reported' }] : [];
    });
    const distinct = Array.from(groupBy(said, ({ kind, term }) => kind + term).values(), ([first]) =>
      required(first, 'claim'),
    );
    const byName = impersonal ? undefined : catalogue.loose.find('subject', own.name.split(/[./]/).at(-1) ?? '');
    const guessed = impersonal ? [] : [...classifyColumns(own.name, schemas.get(id) ?? [])];
    const tagged = claims.filter(
      ({ topic, value }) => topic === 'data_category' && IDENTIFYING.includes(catalogue.loose.resolve('data', value)),
    );
    const identifiers = [
      ...guessed.flatMap(([column, category]) => (IDENTIFYING.includes(category ?? '') ? column : [])),
      ...pluck(tagged, 'field'),
    ];
    return {
      id,
      ...own,
      system: systemOf(names)?.id ?? own.namespace,
      holds: withSuggested(distinct, 'subject', byName?.id),
      impersonal,
      identifiers: uniqueBy(identifiers, (column) => column.toLowerCase()),
      owner: claims.find(({ topic, field }) => topic === 'owner' && field === null)?.value ?? null,
    };
  });
}

export async function holdingsOf(db: Reader, rootIds: string[], catalogue: Catalogue): Promise<DatasetHolding[]> {
  if (rootIds.length === 0) return [];
  const stored = byId((await selectDatasetSummaries(db, rootIds)).map(({ summary }) => summary.holding));
  // A dataset that arrived a moment ago is a copy too.
  const unprojected = rootIds.filter((id) => !stored.has(id));
  const schemas = await loadSchemas(db, await selectDatasets(db, 'rootId', unprojected));
  const fresh = ownHoldings((await loadDatasetEvidence(db, unprojected)).values(), schemas, catalogue);
  const suggestions = groupBy(await selectSuggestedCategories(db, rootIds), ({ datasetId }) => datasetId);
  const uses = groupBy(await selectActivitiesUsing(db, rootIds), ({ datasetId }) => datasetId);
  const holdings = [...stored.values(), ...fresh].map((own): DatasetHolding => {
    let { holds } = own;
    for (const { category } of suggestions.get(own.id) ?? []) {
      holds = withSuggested(holds, 'data', category);
      holds = withSuggested(holds, 'special', catalogue.loose.find('data', category)?.special);
    }
    const activityIds = sortedSet(pluck(uses.get(own.id) ?? [], 'activityId'));
    return Object.assign(own, { holds, categories: sortedSet(termsOf({ holds }, 'data')), activityIds });
  });
  return sortByName(holdings);
}
