import type { IoSetRow } from '@/db/queries/io-sets';
import { groupBy, indexBy, pluck, required, sortBy, sortByFields, sortedSet } from '@/lib/base/collections';
import { lacksHost } from '@/lib/openlineage/fold-systems';
import { namePattern } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import type { AssignmentIndex, Use } from '../assignment/assignment-index';
import type { Aliases } from '../assignment/policy';
import type { Catalogue } from '../catalogues/catalogue';
import type { CatalogueEntry } from '../catalogues/entry';
import { inEea } from '../record/countries';
import type { Origin } from '../record/origin';
import { entryKey, SECTION_NAMES } from '../record/record';
import { fromClaims, holdsNoPersonalData, type Proposal, propose } from './claims';
import type { Claim } from './dataset-evidence';

const EVENTS_NAMED = 5;
const OWNERS_NAMED = 5;
const evidenced = (eventId: string): Origin => ({ kind: 'evidenced', events: [eventId] });

/** The longest pattern that fits decides. */
export function systemFinder(catalogue: Catalogue): (names: Name[]) => CatalogueEntry | undefined {
  const ties = catalogue.entries.flatMap((system) =>
    system.patterns.map((pattern) => ({ system, pattern, fits: namePattern(pattern) })),
  );
  const longestFirst = sortBy(ties, (tie) => -tie.pattern.length);
  return (names) => longestFirst.find(({ fits }) => names.some(fits))?.system;
}

/** Each job's latest word on each of its purposes. Jobs that disagree on the basis give two entries. */
function purposesOf(ioSets: IoSetRow[], aliases: Aliases): Proposal[] {
  const reported = sortBy(
    ioSets.filter((one) => one.purpose !== null),
    (one) => (one.legalBasis ? 1 : 0),
    (one) => one.lastSeen,
  );
  const latest = indexBy(reported, (one) => `${one.jobId} ${one.purpose}`).values();
  const byPurpose = groupBy(latest, ({ purpose }) => aliases.get(purpose ?? '')?.means ?? required(purpose, 'purpose'));
  return [...byPurpose].flatMap(([purpose, reports]) =>
    reports
      .filter((one) => one.legalBasis || reports.every((other) => !other.legalBasis))
      .map(({ legalBasis, eventId }) =>
        propose('purposes', { purpose, legalBasis, basisDetail: null }, evidenced(eventId)),
      ),
  );
}

/** A run has one purpose. Where a job's tags name more, they are further purposes of the same activity. */
function furtherPurposes(claims: Claim[], stated: Proposal[], aliases: Aliases): Proposal[] {
  const purposes = claims.filter(({ topic }) => topic === 'purpose');
  return [...groupBy(purposes, ({ source, origin }) => JSON.stringify([source, origin])).values()]
    .flatMap((own) => own.slice(1))
    .map(({ value, origin }) => ({ purpose: aliases.get(value)?.means ?? value, origin }))
    .filter(({ purpose }) => !stated.some(({ entry }) => entry.purpose === purpose))
    .map(({ purpose, origin }) => propose('purposes', { purpose, legalBasis: null, basisDetail: null }, origin));
}

/** The owners of the jobs, and of what they write. */
export function reportedOwner(uses: Use[], jobClaims: Claim[][]): { name: string; origin: Origin } | null {
  const written = uses.filter(({ side }) => side === 'output').flatMap(({ dataset }) => dataset.claims);
  const claims = [...jobClaims.flat(), ...written].filter(({ topic, field }) => topic === 'owner' && field === null);
  const owners = sortByFields(claims, 'value');
  const names = sortedSet(pluck(owners, 'value'));
  const name = [...names.slice(0, OWNERS_NAMED), ...(names.length > OWNERS_NAMED ? ['…'] : [])].join(', ');
  return owners[0] ? { name, origin: owners[0].origin } : null;
}

/** Writing to a system that is tied to a recipient is a disclosure, and a transfer if it leaves the EEA. */
function fromSystem(
  { dataset, side, eventId }: Use,
  system: CatalogueEntry | undefined,
  catalogue: Catalogue,
): Proposal[] {
  const { namespace } = required(dataset.names[0], 'name');
  if (!system?.stated)
    return lacksHost(namespace) ? [] : [propose('systems', { system: namespace }, evidenced(eventId))];
  const origin: Origin = { kind: 'rule', ...system.stated, events: [eventId] };
  const proposals = [propose('systems', { system: system.id }, origin)];
  if (side === 'input' || holdsNoPersonalData(dataset)) return proposals;
  return [...proposals, ...disclosure(system.recipient, system.country, origin, catalogue)];
}

function disclosure(to: string | null, place: string | null, origin: Origin, catalogue: Catalogue): Proposal[] {
  const recipient = to && catalogue.loose.resolve('recipient', to);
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
  const events = sortedSet(same.flatMap(({ origin }) => ('events' in origin ? origin.events : [])));
  const subjects = sortedSet(same.flatMap(({ entry }) => entry.subjects ?? []));
  return {
    section: first.section,
    entry: first.section === 'data' ? { ...first.entry, subjects } : first.entry,
    origin:
      first.origin.kind === 'declared' ? first.origin : { ...first.origin, events: events.slice(0, EVENTS_NAMED) },
  };
}

/** All that an activity's runs and datasets say about its record. */
export function proposalsFor(
  ioSets: IoSetRow[],
  uses: Use[],
  jobClaims: Claim[][],
  { aliases, declared }: AssignmentIndex,
  catalogue: Catalogue,
): Proposal[] {
  const systemOf = systemFinder(catalogue);
  const purposes = purposesOf(ioSets, aliases);
  const reported = [
    ...ioSets.flatMap(({ declaration, eventId }) =>
      declaration?.recipient ? disclosure(declaration.recipient, null, evidenced(eventId), catalogue) : [],
    ),
    ...purposes,
    ...jobClaims.flatMap((claims) => [
      ...furtherPurposes(claims, purposes, aliases),
      ...fromClaims({ claims }, catalogue),
    ]),
    ...uses.flatMap((use) => [
      ...fromClaims(use.dataset, catalogue),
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
