import type { Language } from '@/lib/language/languages';
import type { CatalogueKind } from '../record/fields';
import { readPeriod } from '../record/period';
import type { CatalogueEntry } from './entry';
import { TAG_WORDS } from './starter';
import { termKey } from './term-key';

export interface Lookup {
  /** By id, by either name or by an alias. */
  find(kind: CatalogueKind, term: string): CatalogueEntry | undefined;
  /** The entry's id, or the text itself where the catalogue has none. */
  resolve(kind: CatalogueKind, term: string): string;
}

export interface Catalogue extends Lookup {
  entries: CatalogueEntry[];
  /** Also takes a word for an entry that says more than the word does. That suits a tag, and not what a person wrote. */
  loose: Lookup;
}

export function entryName(entry: Pick<CatalogueEntry, 'name' | 'nameDe'>, language: Language): string {
  return (language === 'de' && entry.nameDe) || entry.name;
}

type Names = (entry: CatalogueEntry) => (string | null)[];

function indexOf(entries: CatalogueEntry[], keyOf: typeof termKey, ...passes: Names[]): Lookup['find'] {
  let index: Map<string, CatalogueEntry> | undefined;
  const keyed = (namesOf: Names) => (entry: CatalogueEntry) =>
    namesOf(entry).flatMap((name): [string, CatalogueEntry][] =>
      name ? [[`${entry.kind} ${keyOf(entry.kind, name)}`, entry]] : [],
    );
  return (kind, term) => {
    // Later passes win.
    index ??= new Map(passes.flatMap((namesOf) => entries.flatMap(keyed(namesOf))));
    return index.get(`${kind} ${keyOf(kind, term)}`);
  };
}

function lookupBy(find: Lookup['find']): Lookup {
  return { find, resolve: (kind, term) => find(kind, term)?.id ?? (kind === 'retention' ? readPeriod(term) : term) };
}

export function catalogueOf(entries: CatalogueEntry[]): Catalogue {
  const idsOf = ({ id, formerIds }: CatalogueEntry): string[] => [id, ...formerIds];
  const byId = indexOf(
    entries,
    (_, id) => id,
    ({ formerIds }) => formerIds,
    ({ id }) => [id],
  );
  const byName = indexOf(
    entries,
    termKey,
    ({ aliases }) => aliases,
    ({ name, nameDe }) => [name, nameDe],
  );
  const byTag = indexOf(entries, termKey, (entry) =>
    idsOf(entry).flatMap((id) => [id, ...(TAG_WORDS.get(`${entry.kind}/${id}`) ?? [])]),
  );
  const find: Lookup['find'] = (kind, term) => byId(kind, term) ?? byName(kind, term);
  return { entries, ...lookupBy(find), loose: lookupBy((kind, term) => find(kind, term) ?? byTag(kind, term)) };
}
