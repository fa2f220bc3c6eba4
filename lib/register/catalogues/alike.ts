import { isPresent } from '@/lib/base/collections';
import type { CatalogueKind } from '../record/fields';
import type { Catalogue } from './catalogue';
import { bareName, termKey } from './term-key';

const TYPO_LENGTHS = { least: 8, most: 40 };

/** Two names share a key if they differ in a legal form, a bracket, the word "data" or one letter. */
function keysOf(kind: CatalogueKind, name: string): string[] {
  const key = termKey(kind, bareName(name) || name).replace(/(?<=.{4})(s?daten|data|details)$/, '');
  if (key.length < TYPO_LENGTHS.least || key.length > TYPO_LENGTHS.most || /\d/.test(key)) return [key];
  return [key, ...Array.from(key, (_, at) => key.slice(0, at) + key.slice(at + 1))];
}

/** From an entry's id or one of `texts` to an entry or an earlier text that may mean the same. Only a person can tell. */
export function alikeTerms(kind: CatalogueKind, catalogue: Catalogue, texts: string[]): Map<string, string> {
  const alike = new Map<string, string>();
  if (kind === 'retention') return alike;
  const entries = catalogue.entries.filter((entry) => entry.kind === kind);
  const terms = [
    ...entries.map(({ id, name, nameDe, aliases, stated }) => ({
      term: id,
      names: [name, nameDe, ...aliases],
      settled: !stated,
    })),
    ...texts.map((term) => ({ term, names: [term], settled: false })),
  ];
  const leads = new Map<string, string>();
  const firsts = new Map<string, string>();
  for (const { term, names, settled } of terms) {
    const keys = names.filter(isPresent).flatMap((name) => keysOf(kind, name));
    const tagged = kind === 'measure' ? undefined : catalogue.loose.find(kind, term)?.id;
    // "DATEV eG" may be "Datev Nürnberg", and "Deutsche Bank" is not "Deutsche Post".
    const lead = kind === 'recipient' && !settled ? termKey(kind, names[0]?.split(/[ ,]/)[0] ?? '') : '';
    const byLead = lead ? [firsts.get(lead), leads.get(keys[0] ?? '')] : [];
    if (lead && !leads.has(lead)) leads.set(lead, term);
    const other = [tagged, ...keys.map((key) => firsts.get(key)), ...byLead].find(
      (one) => one !== undefined && one !== term,
    );
    if (other && !settled) alike.set(term, other);
    for (const key of keys) if (!firsts.has(key)) firsts.set(key, alike.get(term) ?? term);
  }
  return alike;
}
