import { groupBy, pluck, sortedSet, uniqueBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { countryName } from '../../record/countries';
import { type ActivityRecord, type Entry, SECTION_NAMES, type Section, sectionsFor } from '../../record/record';
import type { Bundle, Doubt, ImportedActivity, PreviewField } from '../bundle';
import { saysNothing } from '../cells/answers';
import type { Target } from '../layouts/headings';
import {
  readCriminalData,
  readMeasuresAndSystems,
  readPeopleAndData,
  readRetention,
  readSpecialCategories,
} from './data';
import { detailsOf } from './details';
import { readParties } from './parties';
import { readPurposes } from './purposes';
import { readRecipients, readTransfers, seatsAbroad } from './recipients';
import type { Row } from './row';

/** In this order, since later ones build on earlier ones. */
const READERS = [
  readPurposes,
  readParties,
  readPeopleAndData,
  readSpecialCategories,
  readCriminalData,
  readRecipients,
  readTransfers,
  readRetention,
  readMeasuresAndSystems,
];

const FEEDS = {
  entity: 'controller',
  legalBasis: 'purposes',
  basisDetail: 'purposes',
  condition: 'specialCategories',
  processors: 'recipients',
  contract: 'recipients',
  transferRecipient: 'transfers',
  mechanism: 'transfers',
} as const;

/** The row of the record that a column goes to. */
export function fieldOf(target: Target): PreviewField {
  return target in FEEDS ? FEEDS[target as keyof typeof FEEDS] : (target as Exclude<Target, keyof typeof FEEDS>);
}

/** A category is tied to some of the people only where the rows do so. */
function joinedData(entries: Entry[], everybody: number): Entry[] {
  return Array.from(groupBy(entries, ({ category }) => category).values(), (same) => {
    const subjects = sortedSet(same.flatMap((one) => one.subjects ?? []));
    const isGeneral =
      same.some((one) => one.subjects?.length === 0) || (subjects.length === everybody && everybody > 1);
    return { ...same[0], subjects: isGeneral ? [] : subjects };
  });
}

function sectionsOf(rows: Row[]): Partial<Record<Section, Entry[]>> {
  const sections: Partial<Record<Section, Entry[]>> = {};
  for (const section of SECTION_NAMES) {
    const said = rows.flatMap(({ sections }) => (sections[section] ? [sections[section]] : []));
    const entries = uniqueBy(said.flat(), (entry) => JSON.stringify(entry));
    const unread = rows.some((row) =>
      row.all.some((cell) => fieldOf(cell.target) === section && !row.fates.has(cell) && !saysNothing(cell.text)),
    );
    // One row's "none" does not answer for another row that was not understood.
    if (entries.length > 0 || (said.length > 0 && !unread))
      sections[section] = section === 'data' ? joinedData(entries, sections.subjects?.length ?? 0) : entries;
  }
  // A row that leaves the basis blank adds nothing to one that gives it.
  const based = new Set(pluck(sections.purposes?.filter(({ legalBasis }) => legalBasis) ?? [], 'purpose'));
  if (sections.purposes)
    sections.purposes = sections.purposes.filter(
      (one) => one.legalBasis || one.basisDetail || !based.has(one.purpose ?? ''),
    );
  return sections;
}

/** What the rows of one activity say. Each cell ends in a field or in the notes. */
export function activityOf(
  name: string,
  rows: Row[],
  unread: Bundle['unread'],
  t: Translator,
): Omit<ImportedActivity, 'record' | 'blank'> & { record: object } {
  for (const row of rows) for (const read of READERS) read(row);
  const { owner = null, entity = null, ...details } = detailsOf(rows);
  const sections = sectionsOf(rows);
  const role = (details.role ?? 'controller') as ActivityRecord['role'];
  const unshown: PreviewField[] = SECTION_NAMES.filter((section) => !sectionsFor({ role }).includes(section));
  const doubts: Doubt[] = rows.flatMap((row) =>
    row.doubts.map(([target, text]) => ({ field: fieldOf(target), text: t.say(text) })),
  );
  const notes: string[] = [];
  const cells = rows.flatMap((row) => row.all.map((cell) => ({ ...cell, row, fate: row.fates.get(cell) })));
  for (const { heading, target, text, row, fate } of cells.filter((cell) => !saysNothing(cell.text))) {
    const field = fieldOf(target);
    const isProcessing = target === 'purposes' && row.sections.clients;
    if (fate === 'carried' && (!unshown.includes(field) || isProcessing)) continue;
    notes.push(`${heading}: ${text}`);
    if (fate || target === 'notes') continue;
    unread.push({ place: row.place, text: `${heading}: ${text}`.slice(0, 200) });
    if (!row.doubts.some(([about]) => fieldOf(about) === field))
      doubts.push({ field, text: t('doubt.unread', { text: text.slice(0, 200) }) });
  }
  const placeholders = cells.filter(({ text }) => saysNothing(text) && /[\p{L}?]/u.test(text));
  for (const [text, same] of groupBy(placeholders, (cell) => cell.text))
    notes.push(`${[...new Set(pluck(same, 'heading'))].join('; ')}: ${text}`);
  const listed = pluck(sections.transfers ?? [], 'country');
  for (const recipient of pluck(sections.recipients ?? [], 'recipient').map(String))
    for (const code of seatsAbroad(recipient).filter((one) => !listed.includes(one)))
      doubts.push({
        field: 'transfers',
        text: t('doubt.seatAbroad', { recipient, country: countryName(code, t.language) }),
      });
  return {
    id: null,
    place: rows[0]?.place ?? '',
    owner,
    entity,
    processors: rows.flatMap((row) => row.processors),
    cells: uniqueBy(cells, ({ heading, text }) => `${heading}\n${text}`).map(({ heading, target, text }) => ({
      field: unshown.includes(fieldOf(target))
        ? target === 'purposes' && sections.clients
          ? 'clients'
          : 'notes'
        : fieldOf(target),
      heading,
      text,
    })),
    doubts: uniqueBy(
      doubts.map((one) => (unshown.includes(one.field) ? { ...one, field: 'notes' } : one)),
      ({ field, text }) => field + text,
    ),
    record: { name, ...details, ...sections, notes: [...new Set(notes)].join('\n') || undefined },
  };
}
