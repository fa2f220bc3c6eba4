import type { FootprintRow } from '@/db/queries/footprints';
import { groupBy, indexBy, required, sortBy, sortedSet } from '@/lib/base/collections';
import type { Name } from '@/lib/openlineage/naming';
import { namePattern } from '@/lib/openlineage/naming';
import { likeness } from '@/lib/openlineage/near-miss';
import type { Catalogue } from './catalogue';
import type { CatalogueEntry } from './catalogue-entry';
import { statedBy } from './context';
import { inEea, readCountry } from './countries';
import type { DatasetEvidence, Estate, Use } from './estate';
import type { Origin } from './origin';
import { readPeriod } from './period';
import type { Aliases } from './policy';
import { type Entry, type EntryOf, entryKey, SECTION_NAMES, type Section } from './record';
import { valuesOf } from './vocabularies';

/** An entry that the evidence puts forward. */
export interface Proposal {
  section: Section;
  entry: Entry;
  origin: Origin;
}

const EVENTS_NAMED = 5;
const NEGATIVE = /^(none|no|false|keine)$/i;

const propose = <S extends Section>(section: S, entry: EntryOf<S>, origin: Origin): Proposal => ({
  section,
  entry: entry as Entry,
  origin,
});
const evidenced = (eventId: string): Origin => ({ kind: 'evidenced', events: [eventId] });

function tagValues({ tags }: DatasetEvidence, key: string): string[] {
  const values = tags.filter((tag) => tag.key.toLowerCase() === key).flatMap((tag) => tag.value.split(','));
  return sortedSet(values.map((value) => value.trim()).filter((value) => value && !NEGATIVE.test(value)));
}

/** `subject_type: none` on the dataset itself, and no column that says otherwise. */
export function holdsNoPersonalData(dataset: DatasetEvidence): boolean {
  const saysNone = dataset.tags.some(
    (tag) => tag.key.toLowerCase() === 'subject_type' && tag.field === null && NEGATIVE.test(tag.value.trim()),
  );
  return saysNone && tagValues(dataset, 'subject_type').length === 0;
}

/** The longest pattern that fits decides. */
export function systemFinder(catalogue: Catalogue): (names: Name[]) => CatalogueEntry | undefined {
  const ties = catalogue.entries.flatMap((system) =>
    system.patterns.map((pattern) => ({ system, pattern, fits: namePattern(pattern) })),
  );
  const longestFirst = sortBy(ties, (tie) => -tie.pattern.length);
  return (names) => longestFirst.find(({ fits }) => names.some(fits))?.system;
}

/** Each job's latest word on each of its purposes. Jobs that disagree on the basis give two entries. */
function purposesOf(footprints: FootprintRow[], aliases: Aliases): Proposal[] {
  const reported = sortBy(
    footprints.filter((one) => one.purpose !== null),
    (one) => (one.legalBasis ? 1 : 0),
    (one) => one.lastSeen,
  );
  const latest = indexBy(reported, (one) => `${one.jobId} ${one.purpose}`).values();
  return [
    ...groupBy(latest, ({ purpose }) => aliases.get(purpose ?? '')?.means ?? required(purpose, 'purpose')),
  ].flatMap(([purpose, reports]) =>
    reports
      .filter((one) => one.legalBasis || reports.every((other) => !other.legalBasis))
      .map(({ legalBasis, eventId }) =>
        propose('purposes', { purpose, legalBasis, basisDetail: null }, evidenced(eventId)),
      ),
  );
}

export function fromTags(dataset: DatasetEvidence, catalogue: Catalogue): Proposal[] {
  if (holdsNoPersonalData(dataset)) return [];
  const origin = evidenced(dataset.tagEvent ?? '');
  const subjects = sortedSet(tagValues(dataset, 'subject_type').map((value) => catalogue.resolve('subject', value)));
  const data = [
    ...tagValues(dataset, 'data_category').map((value) => ({ category: catalogue.resolve('data', value), origin })),
    ...dataset.classifications
      .filter(({ body }) => body.accepted)
      .map((one) => ({
        category: catalogue.resolve('data', one.body.category),
        origin: { kind: 'declared', ...statedBy(one) } as Origin,
      })),
  ];
  const special = [
    ...tagValues(dataset, 'special_category').map((value) => ({
      special: valuesOf('specialCategory').find((known) => likeness(known) === likeness(value)) ?? value,
      origin,
    })),
    ...data.flatMap((one) => {
      const special = catalogue.find('data', one.category)?.special;
      return special ? [{ special, origin: one.origin }] : [];
    }),
  ];
  return [
    ...subjects.map((subject) => propose('subjects', { subject }, origin)),
    ...data.map((one) => propose('data', { category: one.category, subjects }, one.origin)),
    ...special.map((one) =>
      propose('specialCategories', { special: one.special, condition: null, detail: null }, one.origin),
    ),
    ...tagValues(dataset, 'residency')
      .map(readCountry)
      .filter((country) => !inEea(country))
      .map((country) => propose('transfers', { country, recipient: null, mechanism: null, detail: null }, origin)),
    ...tagValues(dataset, 'retention').flatMap((value) =>
      (data.length > 0 ? data.map((one) => one.category) : [null]).map((category) =>
        propose('retention', { period: readPeriod(value), category, trigger: null, reason: null }, origin),
      ),
    ),
  ];
}

export function showsPersonalData(dataset: DatasetEvidence, catalogue: Catalogue): boolean {
  return fromTags(dataset, catalogue).some(({ section }) =>
    ['subjects', 'data', 'specialCategories'].includes(section),
  );
}

/** Writing to a system that is tied to a recipient is a disclosure, and a transfer if it leaves the EEA. */
function fromSystem(
  { dataset, side, eventId }: Use,
  system: CatalogueEntry | undefined,
  catalogue: Catalogue,
): Proposal[] {
  if (!system?.stated)
    return [propose('systems', { system: required(dataset.names[0], 'name').namespace }, evidenced(eventId))];
  const origin: Origin = { kind: 'rule', ...system.stated, events: [eventId] };
  const proposals = [propose('systems', { system: system.id }, origin)];
  if (side === 'input' || holdsNoPersonalData(dataset)) return proposals;
  return [...proposals, ...disclosure(system.recipient, system.country, origin, catalogue)];
}

function disclosure(to: string | null, place: string | null, origin: Origin, catalogue: Catalogue): Proposal[] {
  const recipient = to && catalogue.resolve('recipient', to);
  const listed = recipient ? catalogue.find('recipient', recipient) : undefined;
  const proposals = recipient ? [propose('recipients', { recipient, detail: null }, origin)] : [];
  for (const country of new Set([place, listed?.country])) {
    if (country && !inEea(country))
      proposals.push(
        propose('transfers', { country, recipient, mechanism: listed?.mechanism ?? null, detail: null }, origin),
      );
  }
  return proposals;
}

function combine(same: Proposal[]): Proposal {
  const first = required(sortBy(same, ({ origin }) => (origin.kind === 'declared' ? 1 : 0))[0], 'proposal');
  const events = sortedSet(same.flatMap(({ origin }) => ('events' in origin ? origin.events : []))).slice(
    0,
    EVENTS_NAMED,
  );
  const subjects = sortedSet(same.flatMap(({ entry }) => entry.subjects ?? []));
  return {
    section: first.section,
    entry: first.section === 'data' ? { ...first.entry, subjects } : first.entry,
    origin: first.origin.kind === 'declared' ? first.origin : { ...first.origin, events },
  };
}

/** All that an activity's runs and datasets say about its record. */
export function proposalsFor(
  footprints: FootprintRow[],
  uses: Use[],
  { aliases, declared }: Estate,
  catalogue: Catalogue,
): Proposal[] {
  const systemOf = systemFinder(catalogue);
  const reported = [
    ...footprints.flatMap(({ declaration, eventId }) =>
      declaration?.recipient ? disclosure(declaration.recipient, null, evidenced(eventId), catalogue) : [],
    ),
    ...purposesOf(footprints, aliases),
    ...uses.flatMap((use) => [
      ...fromTags(use.dataset, catalogue),
      ...fromSystem(use, systemOf(use.dataset.names), catalogue),
    ]),
  ];
  // What a declared flow says is a person's word, though it came as an event.
  const all = reported.map((one) => ({
    ...one,
    origin: ('events' in one.origin && declared.get(one.origin.events[0] ?? '')) || one.origin,
  }));
  // "To the US" adds nothing to "to this recipient in the US".
  const addressed = new Set(
    all.filter(({ section, entry }) => section === 'transfers' && entry.recipient).map(({ entry }) => entry.country),
  );
  const telling = all.filter(
    ({ section, entry }) => section !== 'transfers' || entry.recipient || !addressed.has(entry.country),
  );
  const key = ({ section, entry }: Proposal): string => entryKey(section, entry);
  return sortBy([...groupBy(telling, key).values()].map(combine), ({ section }) => SECTION_NAMES.indexOf(section), key);
}
