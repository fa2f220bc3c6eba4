import { z } from 'zod';
import type { Store } from '@/db/store';
import { isPresent, required, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { HttpError, parseInput } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import type { CatalogueKind, FieldValue } from '../record/fields';
import { CRIMINAL } from '../record/vocabularies';
import type { Catalogue } from './catalogue';
import { loadCatalogue } from './context';
import {
  CATALOGUE_FIELDS,
  type CatalogueEntry,
  type CatalogueField,
  type CatalogueValues,
  catalogueValuesSchema,
} from './entry';
import { entryChange, valuesOfEntry } from './entry-change';
import { termKey } from './term-key';

const term = CATALOGUE_FIELDS.name.schema as z.ZodType<string, string>;
export const termMergeSchema = z.strictObject({
  term: term.describe('An entry’s id or name, or a text that records hold'),
  into: term.describe('The one whose name stays'),
});
export type TermMerge = z.infer<typeof termMergeSchema>;

export function newEntry(kind: CatalogueKind, values: { name: string } & Partial<CatalogueValues>): CatalogueEntry {
  const id = digest('entry', kind, termKey(kind, values.name));
  return {
    ...(parseInput(catalogueValuesSchema, values) as CatalogueValues),
    kind,
    id,
    formerIds: [],
    revision: 0,
    stated: null,
  };
}

/** The entry that stands for both, with all that either says. */
export function mergedEntry(
  catalogue: Catalogue,
  kind: CatalogueKind,
  { term, into }: TermMerge,
  t: Translator,
): CatalogueEntry {
  const [source, target] = [term, into].map((name) => catalogue.find(kind, name) ?? newEntry(kind, { name })) as [
    CatalogueEntry,
    CatalogueEntry,
  ];
  if (catalogue.resolve(kind, term) === catalogue.resolve(kind, into))
    throw new HttpError(400, 'refusal.merge-same-term');
  if (kind === 'data' && source.id === CRIMINAL) throw new HttpError(409, 'refusal.merge-criminal');
  const joined = (field: CatalogueField): FieldValue => {
    const [own, other] = [target[field], source[field]];
    if (field === 'name' || field === 'nameDe') return own;
    if (Array.isArray(own)) return [...new Set([own, other ?? []].flat())];
    if (own === null || other === null || own === other) return own ?? other;
    if (['text', 'paragraph'].includes(CATALOGUE_FIELDS[field].input.type)) return `${own}; ${other}`;
    throw new HttpError(409, 'refusal.merge-entries-differ', { field: t(`field.${field}`) });
  };
  const values = Object.fromEntries(
    (Object.keys(CATALOGUE_FIELDS) as CatalogueField[]).map((field) => [field, joined(field)]),
  );
  const aliases = sortedSet([...target.aliases, ...source.aliases, source.name, source.nameDe].filter(isPresent));
  return { ...target, ...values, aliases };
}

/** No record is rewritten: whatever names the one now finds the other. Approved versions keep their own copy. */
export function mergeTerms(
  store: Store,
  actor: Actor,
  kind: CatalogueKind,
  merge: TermMerge,
  t: Translator,
): Promise<CatalogueEntry> {
  return store.transaction(async (tx) => {
    const catalogue = await loadCatalogue(tx);
    const entry = mergedEntry(catalogue, kind, merge, t);
    const source = catalogue.find(kind, merge.term);
    const changes = [entryChange(kind, entry.id, valuesOfEntry(entry))];
    if (source) changes.push(entryChange(kind, source.id, valuesOfEntry(source), true, entry.id));
    await recordAct(tx, actor, { action: 'catalogue.merge', changes });
    return required((await loadCatalogue(tx)).find(kind, entry.id), 'entry');
  });
}
