import { z } from 'zod';
import { groupBy, pluck, sameJson, sortBy } from '@/lib/base/collections';
import type { Change } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { alikeTerms } from '../catalogues/alike';
import { type Catalogue, catalogueOf } from '../catalogues/catalogue';
import type { CatalogueEntry } from '../catalogues/entry';
import { entryChange, valuesOfEntry } from '../catalogues/entry-change';
import { mergedEntry, newEntry } from '../catalogues/merge';
import { termKey } from '../catalogues/term-key';
import { CATALOGUES, type CatalogueKind } from '../record/fields';
import type { Sections } from '../record/record';
import { termsIn } from '../record/terms';
import { wordingFor } from '../record/wording';
import type { Bundle, Processor } from './bundle';
import type { Choices } from './choices';

export const alikeSchema = z.object({
  kind: z.enum(CATALOGUES),
  term: z.string(),
  into: z.string(),
  name: z.string(),
  intoName: z.string(),
});

export interface TermPlan {
  changes: Change[];
  /** The catalogue as it will be. It also answers to the file's ids, and gives each text one spelling. */
  catalogue: Catalogue;
  alike: z.infer<typeof alikeSchema>[];
}

const keyOf = ({ kind, id }: CatalogueEntry): string => `${kind}/${id}`;

/** By kind, the texts that are no entry, the commonest spelling of each. The register's own go first. */
function spellingsIn(
  held: Sections[],
  imported: Partial<Sections>[],
  catalogue: Catalogue,
): Map<string, { kind: CatalogueKind; term: string; imported: boolean }> {
  const [own = [], theirs = []] = [held, imported].map((records) => {
    const uses = groupBy(
      records.flatMap((record) => termsIn(record as Sections)),
      ({ kind, term }) => `${kind} ${term}`,
    );
    return sortBy(uses.values(), (same) => -same.length).flatMap(([one]) =>
      one && !catalogue.find(one.kind, one.term) ? { ...one, key: `${one.kind} ${termKey(one.kind, one.term)}` } : [],
    );
  });
  const inFile = new Set(pluck(theirs, 'key'));
  const spellings = new Map<string, { kind: CatalogueKind; term: string; imported: boolean }>();
  for (const { key, kind, term } of [...own, ...theirs])
    if (!spellings.has(key)) spellings.set(key, { kind, term, imported: inFile.has(key) });
  return spellings;
}

/** Adds the entries that are missing, and fills blanks. What a person has entered here stays as it is. */
export function planTerms(
  bundle: Bundle,
  present: Catalogue,
  held: Sections[],
  { sameTerms = [] }: Choices,
  t: Translator,
): TermPlan {
  const entries = new Map(present.entries.map((entry) => [keyOf(entry), entry]));
  const written = new Set<string>();
  const write = (entry: CatalogueEntry): void => {
    const before = entries.get(keyOf(entry));
    if (!before || !sameJson(valuesOfEntry(before), valuesOfEntry(entry))) written.add(keyOf(entry));
    entries.set(keyOf(entry), entry);
  };
  const otherNames = new Map<string, string[]>();
  for (const { formerIds = [], ...imported } of bundle.catalogue) {
    const own = present.find(imported.kind, imported.id) ?? present.find(imported.kind, imported.name);
    const entry =
      own && (own.stated || own.id !== imported.id) ? own : { ...imported, formerIds: [], revision: 0, stated: null };
    write(entry);
    otherNames.set(keyOf(entry), [...(otherNames.get(keyOf(entry)) ?? []), imported.id, imported.name, ...formerIds]);
  }
  const spellings = spellingsIn(held, pluck(bundle.activities, 'record'), present);
  const spelled = (kind: CatalogueKind, term: string): string =>
    spellings.get(`${kind} ${termKey(kind, term)}`)?.term ?? term;
  const current = (): Catalogue => catalogueOf([...entries.values()]);
  const addProcessor = ({ name, contract, contractSignedOn }: Processor, catalogue: Catalogue): void => {
    const named = catalogue.find('recipient', name) ?? newEntry('recipient', { name: spelled('recipient', name) });
    const own = entries.get(keyOf(named)) ?? named;
    const recipientType = own.recipientType ?? 'processor';
    if (recipientType === 'processor')
      write({
        ...own,
        recipientType,
        contract: own.contract ?? contract,
        contractSignedOn: own.contractSignedOn ?? contractSignedOn,
      });
  };
  const processors = bundle.activities.flatMap((one) => one.processors);
  const unmerged = catalogueOf([...entries.values()]);
  const alike = CATALOGUES.flatMap((kind) => {
    const texts = [...spellings.values()].filter((one) => one.kind === kind && !unmerged.find(kind, one.term));
    const others = alikeTerms(kind, unmerged, pluck(texts, 'term'));
    const { term: nameOf } = wordingFor(t, unmerged);
    return texts.flatMap(({ term, imported }) => {
      const into = imported && others.get(term);
      return into ? { kind, term, into, name: term, intoName: nameOf(kind, into) } : [];
    });
  });
  for (const merge of sameTerms) {
    const catalogue = current();
    if (!catalogue.find(merge.kind, merge.term)) write(mergedEntry(catalogue, merge.kind, merge, t));
  }
  const merged = current();
  for (const processor of processors) addProcessor(processor, merged);
  const planned = catalogueOf(
    Array.from(entries, ([key, entry]) => ({
      ...entry,
      formerIds: [...entry.formerIds, ...(otherNames.get(key) ?? [])],
    })),
  );
  const changes = [...entries]
    .filter(([key]) => written.has(key))
    .map(([, entry]) =>
      entryChange(entry.kind, entry.id, {
        ...valuesOfEntry(entry),
        recipient: entry.recipient && planned.resolve('recipient', entry.recipient),
      }),
    );
  const resolve: Catalogue['resolve'] = (kind, term) =>
    planned.find(kind, term)?.id ?? planned.resolve(kind, spelled(kind, term));
  return { changes, catalogue: { ...planned, resolve }, alike };
}
