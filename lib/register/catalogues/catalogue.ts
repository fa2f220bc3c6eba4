import type { Language } from '@/lib/language/languages';
import { likeness } from '@/lib/openlineage/near-miss';
import type { CatalogueKind } from '../record/fields';
import { readPeriod } from '../record/period';
import type { CatalogueEntry } from './entry';

export interface Catalogue {
  entries: CatalogueEntry[];
  /** By id, by either name or by an alias. */
  find(kind: CatalogueKind, term: string): CatalogueEntry | undefined;
  /** The entry's id, or the text itself where the catalogue has none. */
  resolve(kind: CatalogueKind, term: string): string;
}

export function entryName(entry: Pick<CatalogueEntry, 'name' | 'nameDe'>, language: Language): string {
  return (language === 'de' && entry.nameDe) || entry.name;
}

export function catalogueOf(entries: CatalogueEntry[]): Catalogue {
  const index = new Map<string, CatalogueEntry>();
  // Later passes win: an id beats a name, and a name beats an alias.
  for (const namesOf of [
    (entry: CatalogueEntry) => entry.aliases,
    (entry: CatalogueEntry) => [entry.name, entry.nameDe],
    (entry: CatalogueEntry) => [entry.id],
  ]) {
    for (const entry of entries) {
      for (const name of namesOf(entry)) if (name) index.set(`${entry.kind} ${likeness(name) || name}`, entry);
    }
  }
  const find: Catalogue['find'] = (kind, term) => index.get(`${kind} ${likeness(term) || term}`);
  return {
    entries,
    find,
    resolve: (kind, term) => find(kind, term)?.id ?? (kind === 'retention' ? readPeriod(term) : term),
  };
}
