import { selectAllDatasets, selectRootIds } from '@/db/queries/datasets';
import type { Reader } from '@/db/store';
import { groupBy, pluck, sortedSet } from '@/lib/base/collections';
import { reach } from '@/lib/lineage/graph/reach';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import type { Register } from '../activities/load-register';
import type { Catalogue } from '../catalogues/catalogue';
import { systemFinder } from '../evidence/proposals';
import { type DatasetHolding, holdingsOf, termsOf, withSuggested } from './holdings';
import { involvedWith, namedIn } from './involved';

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
  const all = await holdingsOf(db, await selectRootIds(db), catalogue);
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
  return {
    datasets: personal
      .filter(({ id }) => reached.has(id))
      .map((one) => ({ ...one, holds: withSuggested(one.holds, 'subject', subject) })),
    unplaced: personal.filter((one) => !reached.has(one.id) && isUnplaced(one)),
  };
}
