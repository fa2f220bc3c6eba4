import type { Reader } from '@/db/store';
import { pluck } from '@/lib/base/collections';
import { loadRegister } from '../activities/load-register';
import { catalogueDocuments } from '../record/documents';
import type { CatalogueKind } from '../record/fields';
import { catalogueOf } from './catalogue';
import type { CatalogueEntry } from './entry';
import { STARTER_CATALOGUE } from './starter';

/** No tag or column name stands for one of these. */
const NAMED_BY_RECORDS: CatalogueKind[] = ['recipient', 'measure'];

const keyOf = ({ kind, id }: CatalogueEntry): string => `${kind}/${id}`;

async function everyRevisionOf(db: Reader, keys: string[]): Promise<CatalogueEntry[]> {
  const entries = STARTER_CATALOGUE.filter((entry) => keys.includes(keyOf(entry)));
  for (const key of keys)
    for (const { body, revision } of await catalogueDocuments.history(db, key))
      entries.push({ ...body, id: body.entryId, formerIds: [], revision, stated: null });
  return entries;
}

function finderOf(entries: CatalogueEntry[]): (text: string | null) => CatalogueEntry[] {
  const { loose } = catalogueOf(entries);
  return (text) => NAMED_BY_RECORDS.flatMap((kind) => (text && loose.find(kind, text)) || []);
}

function matcherOf(entries: CatalogueEntry[]): (texts: (string | null)[]) => boolean {
  const find = finderOf(entries);
  return (texts) => texts.some((text) => find(text).length > 0);
}

/** With all that have one of them as a sub-processor, however far down. */
function withEngaging(some: CatalogueEntry[], all: CatalogueEntry[]): CatalogueEntry[] {
  const namesAny = matcherOf(some);
  const engaging = all.filter((entry) => !some.includes(entry) && namesAny(entry.subProcessors));
  return engaging.length > 0 ? withEngaging([...some, ...engaging], all) : some;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * The activities that a change to these entries may bear on: those with a text that is or was a name of one.
 * Undefined where it may bear on jobs or datasets too.
 */
export async function activitiesNaming(db: Reader, keys: string[]): Promise<string[] | undefined> {
  const revisions = await everyRevisionOf(db, keys);
  if (revisions.some(({ kind }) => !NAMED_BY_RECORDS.includes(kind))) return undefined;
  const { activityViews, context } = await loadRegister(db);
  const { entries } = context.catalogue;
  // A new name may have led to another entry until now.
  const shadowed = revisions
    .flatMap(({ id, name, nameDe, aliases }) => [id, name, nameDe, ...aliases])
    .flatMap(finderOf(entries.filter((entry) => !keys.includes(keyOf(entry)))));
  const changed = entries.filter((entry) => keys.includes(keyOf(entry)));
  const namesAny = matcherOf(withEngaging([...revisions, ...shadowed, ...changed], entries));
  if (namesAny(pluck(entries, 'recipient'))) return undefined;
  return activityViews.flatMap(({ activity, document, approved, alsoInForce, evidence }) =>
    namesAny([...new Set(textsIn([document, approved, alsoInForce, evidence.proposals]))]) ? activity.id : [],
  );
}
