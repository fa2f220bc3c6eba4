import type { Translator } from '@/lib/language/translate';
import type { Lookup } from '../catalogues/catalogue';
import type { CatalogueEntry } from '../catalogues/entry';
import { inEea, isKnownCountry, readCountry } from './countries';
import type { EntryOf, Sections } from './record';

/** One party that gets the data: a recipient, or a sub-processor somewhere below one. */
export interface Link {
  /** An entry's id, or the text that names it. */
  recipient: string;
  entry: CatalogueEntry | undefined;
  /** The processor that has engaged it. */
  engagedBy: string | null;
  country: string | null;
}

/** A name that is no entry may end in its country, as in "Cloud Inc., USA". */
function countryIn(name: string): string | null {
  const code = readCountry(/[,(]([^,()]+)\)?$/.exec(name)?.[1] ?? '');
  return isKnownCountry(code) && !/[,(] ?(AG|KG|SA|SE|BV|AS)\)?$/.test(name) ? code : null;
}

/** The record's recipients, then all their sub-processors. Each stands once, so a circle ends. */
export function chainOf(
  { recipients, transfers }: Pick<Sections, 'recipients' | 'transfers'>,
  catalogue: Lookup,
): Link[] {
  const links = new Map<string, Link>();
  const add = (name: string, engagedBy: string | null): void => {
    const entry = catalogue.find('recipient', name);
    const recipient = entry?.id ?? name;
    const country = entry?.country ?? (engagedBy ? countryIn(entry?.name ?? name) : null);
    if (!links.has(recipient)) links.set(recipient, { recipient, entry, engagedBy, country });
  };
  for (const { recipient } of [...(recipients ?? []), ...(transfers ?? [])]) if (recipient) add(recipient, null);
  for (const { recipient, entry } of links.values())
    for (const name of entry?.subProcessors ?? []) add(name, recipient);
  return [...links.values()];
}

/** The links outside the EEA for which the record lists no transfer. One firm's safeguard does not cover another. */
export function unlistedAbroad(
  record: Pick<Sections, 'recipients' | 'transfers'>,
  catalogue: Lookup,
): (Link & { country: string })[] {
  return chainOf(record, catalogue).flatMap((link) => {
    const { country } = link;
    const isListed = record.transfers?.some(
      (one) =>
        one.country === country &&
        (one.recipient ? catalogue.resolve('recipient', one.recipient) === link.recipient : !link.engagedBy),
    );
    return country && !inEea(country) && !isListed ? { ...link, country } : [];
  });
}

/** The transfers that follow from the catalogue, in the shape of the record's own. */
export function onwardTransfers(
  record: Pick<Sections, 'recipients' | 'transfers'>,
  catalogue: Lookup,
  t: Translator,
): EntryOf<'transfers'>[] {
  return unlistedAbroad(record, catalogue).map(({ recipient, entry, engagedBy, country }) => ({
    country,
    recipient,
    mechanism: entry?.mechanism ?? null,
    detail: engagedBy
      ? t('form.subProcessorOf', { name: catalogue.find('recipient', engagedBy)?.name ?? engagedBy })
      : t('form.bySeat'),
  }));
}
