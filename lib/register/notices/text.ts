import { groupBy, isPresent, pluck } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { withoutPeriod } from '../activities/completeness';
import { decidesByMachine } from '../assessments/screening';
import { catalogueOf } from '../catalogues/catalogue';
import { chainOf, onwardTransfers } from '../record/chain';
import { countryName, inEea } from '../record/countries';
import { lineText } from '../record/form';
import { entriesOf, type Section } from '../record/record';
import { labelOf } from '../record/vocabularies';
import { wordingFor } from '../record/wording';
import type { NoticeContent, NoticePart } from './content';

export interface NoticeRow {
  label: string;
  lines: string[];
  /** The law asks for something here that the record does not say. */
  missing: boolean;
}

export interface NoticeSection {
  heading: string;
  paragraphs: string[];
  rows: NoticeRow[];
}

const rowOf = (label: string, lines: string[] | null, t: Translator, lacking: boolean = false): NoticeRow => ({
  label,
  lines: lines?.length ? [...new Set(lines)] : [t('privacy.missing')],
  missing: lacking || !lines?.length,
});

/** Art. 13(1) and (2), and Art. 14, for one activity. Remarks are the DPO's own, and stay out. */
export function rowsOfPart({ record, terms }: NoticePart, t: Translator): NoticeRow[] {
  const catalogue = catalogueOf(terms);
  const wording = wordingFor(t, catalogue);
  const missing = t('privacy.missing');
  const titles = (section: Section): string[] =>
    entriesOf(record, section).map((entry) => wording.entry(section, entry).title);
  const whole = (section: Section): string[] =>
    entriesOf(record, section).map((entry) =>
      lineText(wording.entry(section, 'detail' in entry ? { ...entry, detail: null } : entry)),
    );
  const purposes = Array.from(
    groupBy(record.purposes ?? [], ({ purpose }) => purpose),
    ([purpose, own]) => {
      const bases = own.map(({ legalBasis, basisDetail }) => {
        const basis = legalBasis
          ? t('privacy.basis', { basis: labelOf('legalBasis', legalBasis, t.language) })
          : missing;
        const detail = basisDetail ?? (legalBasis === 'legitimate-interest' ? missing : null);
        return detail ? `${basis} (${detail.replaceAll('\n', '; ')})` : basis;
      });
      return `${purpose}. ${t('field.legalBasis')}: ${bases.join('; ')}`;
    },
  );
  const recipients = chainOf(record, catalogue).map(({ recipient, entry, engagedBy }) => {
    const role = engagedBy
      ? t('form.subProcessorOf', { name: wording.term('recipient', engagedBy) })
      : entry?.recipientType === 'processor' && t('privacy.processor');
    return lineText({ title: wording.term('recipient', recipient), details: role ? [role] : [] });
  });
  const transfers = [...(record.transfers ?? []), ...onwardTransfers(record, catalogue, t)].filter(
    ({ country }) => !inEea(country),
  );
  const abroad = transfers.map(({ country, recipient, mechanism }) => {
    const title = lineText({
      title: countryName(country, t.language),
      details: recipient ? [wording.term('recipient', recipient)] : [],
    });
    return `${title}: ${mechanism ? t('privacy.basis', { basis: labelOf('mechanism', mechanism, t.language) }) : missing}`;
  });
  const hasSafeguards = transfers.some(({ mechanism }) => /clauses|safeguards|rules/.test(mechanism ?? ''));
  const orNone = (lines: string[], answered: unknown): string[] =>
    lines.length === 0 && answered ? [t('form.none')] : lines;
  const row = (label: string, lines: (string | null)[]): NoticeRow =>
    rowOf(
      label,
      lines.filter(isPresent),
      t,
      lines.some((line) => line?.includes(missing)),
    );
  return [
    ...(record.jointControllers?.length ? [row(t('section.jointControllers'), whole('jointControllers'))] : []),
    row(t('privacy.purposes'), purposes),
    row(t('privacy.data'), [...titles('data'), ...whole('criminalData')]),
    ...(record.specialCategories?.length ? [row(t('section.specialCategories'), whole('specialCategories'))] : []),
    row(t('privacy.source'), [record.source]),
    row(t('privacy.recipients'), orNone(recipients, record.recipients)),
    row(t('privacy.transfers'), [...orNone(abroad, record.transfers), hasSafeguards ? t('privacy.copy') : null]),
    row(t('privacy.retention'), [
      ...whole('retention'),
      ...(record.retention?.length ? withoutPeriod(record) : []).map(
        (one) => `${wording.term('data', one)}: ${missing}`,
      ),
    ]),
    row(t('privacy.provision'), [record.provision]),
    row(t('privacy.automated'), [record.automatedDecisions]),
  ];
}

export function rowsOfController({ controller }: Pick<NoticeContent, 'controller'>, t: Translator): NoticeRow[] {
  const joined = (...parts: (string | null | undefined)[]): string[] => {
    const text = parts.filter(Boolean).join(', ').replaceAll('\n', ', ');
    return text ? [text] : [];
  };
  const further = [
    { label: t('field.representative'), lines: joined(controller?.representative) },
    { label: t('field.dpoName'), lines: joined(controller?.dpoName, controller?.dpoContact) },
  ];
  return [
    rowOf(t('form.controller'), joined(controller?.name, controller?.address, controller?.email, controller?.phone), t),
    ...further.filter(({ lines }) => lines.length > 0).map(({ label, lines }) => rowOf(label, lines, t)),
  ];
}

export function noticeSections(content: NoticeContent, t: Translator): NoticeSection[] {
  const bases = new Set(content.parts.flatMap(({ record }) => pluck(record.purposes ?? [], 'legalBasis')));
  const consents =
    bases.has('consent') ||
    content.parts.some(({ record }) => record.specialCategories?.some(({ condition }) => condition === 'a'));
  const rights = [
    t('privacy.rights.all'),
    (consents || bases.has('contract')) && t('privacy.rights.portability'),
    consents && t('privacy.rights.withdrawal'),
    content.parts.some(({ record }) => decidesByMachine(record)) && t('privacy.rights.automated'),
    t('privacy.rights.complaint'),
  ].filter((one) => one !== false);
  // Art. 21(4) wants the right to object apart from all else.
  const objection = [
    (bases.has('legitimate-interest') || bases.has('public-task')) && t('privacy.objection.situation'),
    t('privacy.objection.marketing'),
  ].filter((one) => one !== false);
  return [
    { heading: t('privacy.who'), paragraphs: [], rows: rowsOfController(content, t) },
    ...content.parts.map((part) => ({ heading: part.record.name, paragraphs: [], rows: rowsOfPart(part, t) })),
    { heading: t('privacy.rights'), paragraphs: rights, rows: [] },
    { heading: t('privacy.objection'), paragraphs: objection, rows: [] },
  ];
}

export function missingIn(sections: NoticeSection[]): string[] {
  return sections.flatMap(({ heading, rows }) => {
    const labels = pluck(
      rows.filter(({ missing }) => missing),
      'label',
    );
    return labels.length > 0 ? `${heading}: ${labels.join('; ')}` : [];
  });
}
