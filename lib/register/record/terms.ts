import { pluck } from '@/lib/base/collections';
import type { Catalogue, Lookup } from '../catalogues/catalogue';
import type { CatalogueEntry } from '../catalogues/entry';
import { chainOf } from './chain';
import type { CatalogueKind } from './fields';
import { type Entry, entriesOf, fieldsOf, SECTION_NAMES, type Section, type Sections } from './record';

/** The entry with each term replaced by its catalogue id, where the catalogue knows it. */
export function resolveTerms(section: Section, entry: Entry, catalogue: Lookup): Entry {
  return Object.fromEntries(
    Object.entries(fieldsOf(section)).map(([name, { input }]) => {
      const value = entry[name] ?? null;
      if (!('catalogue' in input) || value === null) return [name, value];
      const resolve = (term: string): string => catalogue.resolve(input.catalogue, term);
      return [name, Array.isArray(value) ? [...new Set(value.map(resolve))] : resolve(value)];
    }),
  );
}

const TERM_FIELDS = SECTION_NAMES.map((section) => ({
  section,
  fields: Object.entries(fieldsOf(section)).flatMap(([name, { input }]) =>
    'catalogue' in input ? { name, kind: input.catalogue } : [],
  ),
}));

export function termsIn(record: Sections): { kind: CatalogueKind; term: string }[] {
  const terms = [];
  for (const { section, fields } of TERM_FIELDS)
    for (const entry of entriesOf(record, section))
      for (const { name, kind } of fields) {
        const value = entry[name] ?? [];
        for (const term of Array.isArray(value) ? value : [value]) terms.push({ kind, term });
      }
  return terms;
}

/** With the sub-processors of its recipients. */
export function termsUsedBy(record: Sections, catalogue: Catalogue): CatalogueEntry[] {
  const named = termsIn(record).flatMap(({ kind, term }) => catalogue.find(kind, term) ?? []);
  return [...new Set([...named, ...pluck(chainOf(record, catalogue), 'entry')])];
}
