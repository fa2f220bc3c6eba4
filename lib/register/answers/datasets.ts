import { z } from 'zod';
import { UNPAGED } from '@/db/paging';
import { selectActivitiesUsing } from '@/db/queries/activities';
import { selectAllDatasets, selectDatasets } from '@/db/queries/datasets';
import { pageOfSuggestions } from '@/db/queries/inbox';
import type { Reader } from '@/db/store';
import { groupBy, pluck, required, sortedSet, uniqueBy } from '@/lib/base/collections';
import { sortByName } from '@/lib/lineage/datasets';
import { reach } from '@/lib/lineage/graph/reach';
import { loadSchemas } from '@/lib/lineage/schemas';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { nameSchema } from '@/lib/openlineage/naming';
import type { Register } from '../activities/load-register';
import type { Catalogue } from '../catalogues/catalogue';
import { fromClaims, holdsNoPersonalData } from '../evidence/claims';
import { loadDatasetEvidence } from '../evidence/dataset-evidence';
import { systemFinder } from '../evidence/proposals';
import { classifyColumns } from '../suggestions/columns/classify';
import { involvedWith, namedIn, SOURCES } from './involved';

const heldSchema = z.object({
  kind: z.enum(['subject', 'data', 'special']),
  term: z.string(),
  source: z.enum(SOURCES),
});
type Held = z.infer<typeof heldSchema>;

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

export const termsOf = ({ holds }: DatasetHolding, kind: Held['kind']): string[] =>
  holds.flatMap((one) => (one.kind === kind ? one.term : []));

export async function holdingsOf(db: Reader, rootIds: string[], catalogue: Catalogue): Promise<DatasetHolding[]> {
  const systemOf = systemFinder(catalogue);
  const schemas = await loadSchemas(db, await selectDatasets(db, 'rootId', rootIds));
  const { rows } = await pageOfSuggestions(db, { datasetIds: rootIds }, UNPAGED);
  const suggestions = groupBy(rows, ({ datasetId }) => datasetId);
  const uses = groupBy(await selectActivitiesUsing(db, rootIds), ({ datasetId }) => datasetId);
  const holdings = Array.from((await loadDatasetEvidence(db, rootIds)).values(), (dataset): DatasetHolding => {
    const { id, names, claims } = dataset;
    const own = required(names[0], 'name');
    const impersonal = holdsNoPersonalData(dataset);
    const said = fromClaims(dataset, catalogue).flatMap(({ section, entry, origin }): Held[] => {
      const [kind, term] = [KINDS[section], String(entry.subject ?? entry.category ?? entry.special)];
      return kind ? [{ kind, term, source: origin.kind === 'declared' ? 'declared' : 'reported' }] : [];
    });
    const byName = impersonal ? undefined : catalogue.loose.find('subject', own.name.split(/[./]/).at(-1) ?? '');
    const hinted = pluck(suggestions.get(id) ?? [], 'category').flatMap((term): [Held['kind'], unknown][] => [
      ['data', term],
      ['special', catalogue.loose.find('data', term)?.special],
    ]);
    const suggested = [...hinted, ['subject', byName?.id] as const].flatMap(([kind, term]): Held[] =>
      term ? [{ kind, term: String(term), source: 'suggested' }] : [],
    );
    const holds = [...groupBy([...said, ...suggested], ({ kind, term }) => kind + term).values()].map(([first]) =>
      required(first, 'claim'),
    );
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
      categories: sortedSet(holds.flatMap(({ kind, term }) => (kind === 'data' ? term : []))),
      holds,
      impersonal,
      identifiers: uniqueBy(identifiers, (column) => column.toLowerCase()),
      owner: claims.find(({ topic, field }) => topic === 'owner' && field === null)?.value ?? null,
      activityIds: sortedSet(pluck(uses.get(id) ?? [], 'activityId')),
    };
  });
  return sortByName(holdings);
}

/** By system, whether or not any activity uses them. A namespace stands for itself too. */
export async function datasetsBySystem(db: Reader, catalogue: Catalogue): Promise<Map<string, string[]>> {
  const systemOf = systemFinder(catalogue);
  const ties = [...groupBy(await selectAllDatasets(db), ({ rootId }) => rootId)].flatMap(([id, names]) =>
    sortedSet([systemOf(names)?.id ?? '', ...pluck(names, 'namespace')]).map((system) => ({ system, id })),
  );
  return new Map(
    Array.from(
      groupBy(ties, ({ system }) => system),
      ([system, own]) => [system, pluck(own, 'id')],
    ),
  );
}

export async function datasetsIn(db: Reader, catalogue: Catalogue, systems: string[]): Promise<string[]> {
  const bySystem = await datasetsBySystem(db, catalogue);
  return systems.flatMap(
    (one) => bySystem.get(catalogue.loose.resolve('system', one)) ?? bySystem.get(foldNamespace(one)) ?? [],
  );
}

/** Those that hold a group's data or may, and those of which nobody has said whose data they hold. */
export async function datasetsAbout(
  db: Reader,
  register: Register,
  people: string,
): Promise<{ datasets: DatasetHolding[]; unplaced: DatasetHolding[] }> {
  const { catalogue } = register.context;
  const subject = catalogue.loose.resolve('subject', people);
  const involved = involvedWith(register, { subject, systems: [] }, []);
  const activityIds = new Set(involved.map(({ view }) => view.activity.id));
  const systems = new Set(involved.flatMap(({ record }) => namedIn(record, 'system', catalogue)));
  const all = await holdingsOf(db, sortedSet(pluck(await selectAllDatasets(db), 'rootId')), catalogue);
  const personal = all.filter(({ impersonal }) => !impersonal);
  const isUnplaced = (one: DatasetHolding): boolean => termsOf(one, 'subject').length === 0;
  const isNear = (one: DatasetHolding): boolean =>
    systems.has(one.system) || one.activityIds.some((id) => activityIds.has(id));
  const starts = personal.filter(
    (one) => termsOf(one, 'subject').includes(subject) || (isUnplaced(one) && isNear(one)),
  );
  const ids = new Set(pluck(personal, 'id'));
  const reached = await reach(db, pluck(starts, 'id'), 'downstream', {
    onward: async (next) => next.filter((id) => ids.has(id)),
  });
  const suggested: Held = { kind: 'subject', term: subject, source: 'suggested' };
  return {
    datasets: personal
      .filter(({ id }) => reached.has(id))
      .map((one) => (termsOf(one, 'subject').includes(subject) ? one : { ...one, holds: [...one.holds, suggested] })),
    unplaced: personal.filter((one) => !reached.has(one.id) && isUnplaced(one)),
  };
}
