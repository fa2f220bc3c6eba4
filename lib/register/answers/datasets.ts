import type { Rows } from '@/db/paging';
import { pageOfUnplaced, selectUnplacedIds } from '@/db/queries/terms';
import type { Reader } from '@/db/store';
import { idsOf } from '@/lib/base/collections';
import { sortByName } from '@/lib/lineage/datasets';
import { reach } from '@/lib/lineage/graph/reach';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import type { Name } from '@/lib/openlineage/naming';
import type { RegisterParts } from '../activities/register-parts';
import type { Catalogue } from '../catalogues/catalogue';
import { type DatasetHolding, holdingsOf, withSuggested } from './holdings';
import { involvedWith, namedIn } from './involved';
import { ownersOf } from './terms';

/** Whether or not any activity uses them. A namespace stands for itself too. */
export async function datasetsIn(db: Reader, catalogue: Catalogue, systems: string[]): Promise<string[]> {
  const within = async (term: string): Promise<string[]> => [
    ...(await ownersOf(db, 'tied-in', [term])),
    ...(await ownersOf(db, 'untied-in', [term])),
  ];
  const found: string[][] = [];
  for (const system of systems) {
    const own = await within(catalogue.loose.resolve('system', system));
    found.push(own.length > 0 ? own : await within(foldNamespace(system)));
  }
  return found.flat();
}

/** Those that hold a group's data or may, and up to `limit` others of which nobody has said whose data they hold. */
export async function datasetsAbout(
  db: Reader,
  parts: RegisterParts,
  people: string,
  limit: number,
): Promise<{ datasets: DatasetHolding[]; unplaced: Rows<Name> }> {
  const { catalogue } = parts.context;
  const subject = catalogue.loose.resolve('subject', people);
  const naming = await parts.load(await ownersOf(db, 'names-subject', [subject]));
  const involved = involvedWith(naming, { subject, systems: [] }, []);
  const systems = new Set(involved.flatMap(({ record }) => namedIn(record, 'system', catalogue)));
  const used = new Set(involved.flatMap(({ view }) => view.evidence.uses.map(({ dataset }) => dataset.id)));
  const starts = new Set([
    ...(await ownersOf(db, 'holds-subject', [subject])),
    ...(await selectUnplacedIds(db, [...systems], [...used])),
  ]);
  const held: DatasetHolding[][] = [];
  const personalAmong = async (ids: string[]): Promise<string[]> => {
    const personal = (await holdingsOf(db, ids, catalogue)).filter(({ impersonal }) => !impersonal);
    held.push(personal);
    return idsOf(personal);
  };
  const reached = await reach(db, await personalAmong([...starts]), 'downstream', { onward: personalAmong });
  return {
    datasets: sortByName(held.flat()).map((one) => ({ ...one, holds: withSuggested(one.holds, 'subject', subject) })),
    unplaced: await pageOfUnplaced(db, [...reached.keys()], limit),
  };
}
