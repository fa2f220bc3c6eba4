import { isPresent, uniqueBy } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { itemsFor } from '../activities/completeness';
import type { Edition } from '../activities/edition';
import { screeningResult } from '../assessments/screening';
import { catalogueOf } from '../catalogues/catalogue';
import type { Entity } from '../catalogues/entity';
import { onwardTransfers } from './chain';
import type { Origin } from './origin';
import type { Entry } from './record';
import { DETAIL_NAMES, DETAILS, type Detail, type Section, sectionsFor } from './record';
import { statedIn } from './stated';
import type { Wording } from './wording';
import { wordingFor } from './wording';

export interface Line {
  title: string;
  details: string[];
  origin: Origin | null;
}

/** One labelled row of the authorities' form. No lines means that nobody has answered. */
export interface Row {
  field: Detail | Section | 'controller' | 'owner';
  label: string;
  /** The provision that asks for it. Null where the row goes beyond Art. 30. */
  article: string | null;
  /** Whether the record is incomplete without it. */
  required: boolean;
  lines: Line[];
}

const LETTERS: Record<'controller' | 'processor', Partial<Record<Row['field'], string>>> = {
  controller: {
    controller: 'a',
    jointControllers: 'a',
    purposes: 'b',
    subjects: 'c',
    data: 'c',
    specialCategories: 'c',
    criminalData: 'c',
    recipients: 'd',
    transfers: 'e',
    retention: 'f',
    measures: 'g',
  },
  processor: { controller: 'a', clients: 'a, b', transfers: 'c', measures: 'd' },
};

export function entityLine(entity: Entity, t: Translator): Line {
  const labelled = (['management', 'representative', 'dpoName', 'dpoContact'] as const).map(
    (field) => entity[field] && `${t(`field.${field}`)}: ${entity[field]}`,
  );
  const details = [entity.address?.replaceAll('\n', ', '), entity.email, entity.phone, ...labelled].filter(isPresent);
  return { title: entity.name, details, origin: { kind: 'declared', ...entity.stated } };
}

export type FormContent = Pick<Edition, 'record' | 'origins' | 'entity' | 'ownerName' | 'terms'>;

/** An edition in a reader's words, in the order of the German authorities' form. */
export function formOf(
  { record, origins, entity, ownerName, terms }: FormContent,
  t: Translator,
): { head: Row[]; body: Row[] } {
  const catalogue = catalogueOf(terms);
  const wording = wordingFor(t, catalogue);
  const row = (field: Row['field'], label: string, lines: Line[]): Row => {
    const letter = LETTERS[record.role][field];
    const article = letter ? t('form.article', { paragraph: record.role === 'controller' ? 1 : 2, letter }) : null;
    return { field, label, article, required: itemsFor(record).some((item) => item === field), lines };
  };
  const plain = (title: string | null, key: string): Line[] =>
    title ? [{ title, details: [], origin: origins[key] ?? null }] : [];
  const linesOf = (section: Section): Line[] => {
    const onward = section === 'transfers' ? onwardTransfers(record, catalogue, t) : [];
    if (!record[section] && onward.length === 0) return [];
    const all = [...statedIn({ record, origins }, section), ...onward.map((entry) => ({ entry, origin: null }))].map(
      ({ entry, origin }) => ({
        ...wording.entry(section, entry),
        origin,
      }),
    );
    // Two entries read the same once their terms have been merged.
    const lines = uniqueBy(all, lineText);
    if (section === 'screening') return [...plain(t.say(screeningResult(record)), section), ...lines];
    return lines.length > 0 ? lines : plain(t('form.none'), section);
  };
  return {
    head: [
      ...DETAIL_NAMES.map((detail) =>
        row(detail, t(`field.${detail}`), plain(wording.value(DETAILS[detail].input, record[detail]), detail)),
      ),
      row('owner', t('field.owner'), plain(ownerName, 'ownerId')),
    ],
    body: [
      row('controller', t(`form.${record.role}`), entity ? [entityLine(entity, t)] : []),
      ...sectionsFor(record).map((section) => row(section, t(`section.${section}`), linesOf(section))),
    ],
  };
}

export function lineText({ title, details }: Pick<Line, 'title' | 'details'>): string {
  return details.length > 0 ? `${title} (${details.join('; ')})` : title;
}

export function proposalInWords({ section, entry }: { section: Section; entry: Entry }, wording: Wording): string {
  return `${wording.t(`section.${section}`)}: ${lineText(wording.entry(section, entry))}`;
}
