import { isLegalBasis } from '@/lib/openlineage/legal-basis';
import type { Impact } from '../assessments/impact';
import { needsAssessment } from '../assessments/screening';
import type { Context } from '../catalogues/context';
import type { Entity } from '../catalogues/entity';
import { inEea, mechanismHolds } from '../record/countries';
import { type ActivityRecord, type Entry, NEVER_NONE, type Section, sectionsFor } from '../record/record';
import { CRIMINAL } from '../record/vocabularies';
import { recipientGaps } from './recipient-gaps';

export const ART30_ITEMS = [
  'controller',
  'clients',
  'purposes',
  'subjects',
  'data',
  'specialCategories',
  'recipients',
  'transfers',
  'retention',
  'measures',
] as const;
export type Art30Item = (typeof ART30_ITEMS)[number];

export function itemsFor({ role }: Pick<ActivityRecord, 'role'>): Art30Item[] {
  return role === 'processor'
    ? ['controller', 'clients', 'transfers', 'measures']
    : ART30_ITEMS.filter((item) => item !== 'clients');
}

/** The categories of data that no period covers. One that names no category covers all. */
export function withoutPeriod({ data, retention }: ActivityRecord): string[] {
  const isCovered = (category: string): boolean =>
    (retention ?? []).some((one) => (one.category ?? category) === category);
  return (data ?? []).flatMap(({ category }) => (isCovered(category) ? [] : category));
}

/** The Art. 30 items that nobody has answered. */
export function missingItems(record: ActivityRecord, entity: Entity | null): Art30Item[] {
  return itemsFor(record).filter((item) => {
    if (item === 'controller') return !(entity?.address || entity?.email || entity?.phone);
    if (item === 'clients' && record.clients?.some((client) => !client.contact || !client.processing)) return true;
    if (item === 'retention' && withoutPeriod(record).length > 0 && record.retention?.length) return true;
    return record[item] === null || (NEVER_NONE.includes(item) && record[item].length === 0);
  });
}

export const GAPS = [
  'legal-basis-missing',
  'legal-basis-invalid',
  'legal-basis-conflict',
  'legal-basis-unexplained',
  'special-category-unjustified',
  'criminal-data-unjustified',
  'transfer-unprotected',
  'transfer-inadequate',
  'transfer-unlisted',
  'transfer-onward',
  'transfer-unassessed',
  'sub-processor-unplaced',
  'processor-uncontracted',
  'contract-ended',
  'contract-ending',
  'dpia-due',
  'dpia-reopened',
  'dpia-negative',
  'review-overdue',
] as const;

/** Something that an authority would ask about, though the item has an answer. `entry` is what it concerns. */
export interface Gap {
  code: (typeof GAPS)[number];
  section: Section | null;
  entry: Entry | null;
}

export function gapsIn(record: ActivityRecord, { status: assessed }: Impact, context: Context, date: string): Gap[] {
  const { catalogue, adequacy } = context;
  const gaps: Gap[] = [];
  const check = (failed: unknown, code: Gap['code'], section: Section | null, entry: Entry | null = null): void => {
    if (failed && (section === null || sectionsFor(record).includes(section))) gaps.push({ code, section, entry });
  };
  const purposes = record.purposes ?? [];
  for (const entry of purposes) {
    const { purpose, legalBasis, basisDetail } = entry;
    const same = purposes.filter((other) => other.purpose === purpose);
    check(!legalBasis, 'legal-basis-missing', 'purposes', entry);
    check(legalBasis && !isLegalBasis(legalBasis), 'legal-basis-invalid', 'purposes', entry);
    check(
      same[0] === entry && same.some((other) => other.legalBasis !== legalBasis),
      'legal-basis-conflict',
      'purposes',
      entry,
    );
    const unexplained =
      ['legal-obligation', 'public-task', 'legitimate-interest'].includes(legalBasis ?? '') && !basisDetail;
    check(unexplained, 'legal-basis-unexplained', 'purposes', entry);
  }
  const special = record.specialCategories ?? [];
  const implied = (record.data ?? []).flatMap(({ category }) => catalogue.loose.find('data', category)?.special ?? []);
  for (const one of new Set([...special.map((entry) => entry.special), ...implied])) {
    const justified = special.some((entry) => entry.special === one && entry.condition);
    check(!justified, 'special-category-unjustified', 'specialCategories', { special: one });
  }
  for (const entry of record.criminalData ?? []) check(!entry.law, 'criminal-data-unjustified', 'criminalData', entry);
  for (const entry of record.data ?? [])
    check(
      catalogue.loose.resolve('data', entry.category) === CRIMINAL && !record.criminalData?.length,
      'criminal-data-unjustified',
      'data',
      entry,
    );
  const transfers = (record.transfers ?? []).filter(({ country }) => !inEea(country));
  for (const entry of transfers) {
    check(!entry.mechanism, 'transfer-unprotected', 'transfers', entry);
    const inadequate = entry.mechanism && !mechanismHolds(entry.mechanism, entry.country, adequacy, date);
    check(inadequate, 'transfer-inadequate', 'transfers', entry);
  }
  gaps.push(...recipientGaps(record, context, date));
  check(assessed === 'open' || (assessed === 'none' && needsAssessment(record)), 'dpia-due', 'screening');
  check(assessed === 'reopened', 'dpia-reopened', 'screening');
  check(assessed === 'negative', 'dpia-negative', 'screening');
  check(record.reviewOn && record.reviewOn < date, 'review-overdue', null);
  return gaps;
}
