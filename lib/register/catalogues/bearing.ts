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
  const bearing = new Set([...revisions, ...shadowed, ...entries.filter((entry) => keys.includes(keyOf(entry)))]);
  for (;;) {
    const find = finderOf([...bearing]);
    const namesAny = (texts: (string | null)[]): boolean => texts.some((text) => find(text).length > 0);
    const engaging = entries.filter((entry) => !bearing.has(entry) && namesAny(entry.subProcessors));
    for (const entry of engaging) bearing.add(entry);
    if (engaging.length > 0) continue;
    if (namesAny(pluck(entries, 'recipient'))) return undefined;
    return activityViews.flatMap(({ activity, document, approved, alsoInForce, evidence }) =>
      namesAny([...new Set(textsIn([document, approved, alsoInForce, evidence.proposals]))]) ? activity.id : [],
    );
  }
}
