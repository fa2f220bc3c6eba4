import { isPresent } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import type { Gap } from '../activities/completeness';
import { type Catalogue, entryName } from '../catalogues/catalogue';
import { countryName, inEea } from './countries';
import type { CatalogueKind, FieldValue, Input } from './fields';
import type { Origin } from './origin';
import { periodInWords } from './period';
import { type Entry, type FieldName, fieldsOf, type Section } from './record';
import { labelOf } from './vocabularies';

/** Puts a record's values into a reader's words. Pages, PDFs and spreadsheets share it. */
export interface Wording {
  t: Translator;
  term(kind: CatalogueKind, term: string): string;
  value(input: Input, value: FieldValue | undefined): string | null;
  entry(section: Section, entry: Entry): { title: string; details: string[] };
  gap(gap: Gap): string;
}

/** Fields that read well without their label. */
const SELF_EXPLAINING = new Set(['contact', 'detail', 'basisDetail']);

export function wordingFor(t: Translator, catalogue: Catalogue): Wording {
  const term: Wording['term'] = (kind, text) => {
    const listed = catalogue.find(kind, text);
    if (listed) return entryName(listed, t.language);
    return kind === 'retention' ? periodInWords(text, t) : text;
  };
  const one = (input: Input, text: string): string => {
    if ('catalogue' in input) return term(input.catalogue, text);
    if (input.type === 'choice') return labelOf(input.vocabulary, text, t.language);
    if (input.type === 'country') return countryName(text, t.language);
    if (input.type === 'period') return periodInWords(text, t);
    return input.type === 'date' ? t.date(text) : text;
  };
  const value: Wording['value'] = (input, held) =>
    [held ?? []]
      .flat()
      .map((text) => one(input, text))
      .join('; ') || null;

  /** What the catalogue adds to an entry's first field. */
  const fromCatalogue = (input: Input, text: string): (string | null)[] => {
    const listed = 'catalogue' in input ? catalogue.find(input.catalogue, text) : undefined;
    if (!listed) return [];
    return [
      listed.recipientType && labelOf('recipientType', listed.recipientType, t.language),
      listed.country && countryName(listed.country, t.language),
      listed.contractSignedOn && `${t('field.contractSignedOn')}: ${t.date(listed.contractSignedOn)}`,
      listed.contractEndsOn && `${t('field.contractEndsOn')}: ${t.date(listed.contractEndsOn)}`,
      listed.contract && `${t('field.contract')}: ${listed.contract}`,
      listed.subProcessors.length > 0
        ? `${t('field.subProcessors')}: ${listed.subProcessors.map((one) => term('recipient', one)).join('; ')}`
        : null,
      listed.transferAssessedOn && `${t('field.transferAssessedOn')}: ${t.date(listed.transferAssessedOn)}`,
      listed.transferAssessment && `${t('field.transferAssessment')}: ${listed.transferAssessment}`,
      listed.period && periodInWords(listed.period, t),
      listed.trigger && `${t('field.trigger')}: ${listed.trigger}`,
      listed.reason && `${t('field.reason')}: ${listed.reason}`,
      listed.description,
    ];
  };
  const entry: Wording['entry'] = (section, values) => {
    const [first, ...others] = Object.entries(fieldsOf(section));
    if (!first) return { title: '', details: [] };
    const details = others.map(([name, { input }]) => {
      const text = value(input, values[name]);
      return text && (SELF_EXPLAINING.has(name) ? text : `${t(`field.${name as FieldName}`)}: ${text}`);
    });
    const about = String(values[first[0]]);
    if (section === 'transfers' && inEea(about)) details.unshift(t('form.withinEea'));
    return {
      title: one(first[1].input, about),
      details: [...fromCatalogue(first[1].input, about), ...details].filter(isPresent),
    };
  };
  return {
    t,
    term,
    value,
    entry,
    gap: ({ code, section, entry: about }) =>
      t(`gap.${code}`, { about: section && about ? entry(section, about).title : '' }),
  };
}

/** Events show that a system was used. All else in them, such as a retention period, is only the system's own word. */
export function originInWords(origin: Origin, t: Translator, field?: string): string {
  if (origin.kind !== 'declared' && origin.amended) return t('origin.amended');
  if (origin.kind === 'evidenced') return t(field === 'systems' ? 'origin.evidenced' : 'origin.reported');
  return t(`origin.${origin.kind}By`, { by: origin.by, date: t.date(origin.at) });
}
