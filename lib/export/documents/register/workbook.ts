import writeExcelFile from 'write-excel-file/node';
import { isPresent, pluck, uniqueBy } from '@/lib/base/collections';
import { type PlainKey, type Translator, translators } from '@/lib/language/translate';
import { signatureInWords } from '@/lib/lineage/commit-check';
import { standingOf } from '@/lib/register/activities/standing';
import { catalogueOf } from '@/lib/register/catalogues/catalogue';
import { ENTITY_FIELDS } from '@/lib/register/catalogues/entity';
import { CATALOGUE_FIELDS } from '@/lib/register/catalogues/entry';
import { writeCell } from '@/lib/register/import/workbook-cells';
import { onwardTransfers } from '@/lib/register/record/chain';
import type { FieldChange } from '@/lib/register/record/changes';
import type { Fields } from '@/lib/register/record/fields';
import { formOf, lineText, type Row } from '@/lib/register/record/form';
import {
  DETAILS,
  type Entry,
  type FieldName,
  fieldsOf,
  SECTION_NAMES,
  type Section,
} from '@/lib/register/record/record';
import { statedIn } from '@/lib/register/record/stated';
import { originInWords, wordingFor } from '@/lib/register/record/wording';
import type { RegisterDocument } from './document';
import { outdatedNote, scopeRows } from './scope';

type Grid = [name: PlainKey, rows: string[][]];

const CELL_LIMIT = 32_767;

function cellOf({ field, article, lines }: Row, outdated: FieldChange[], t: Translator): string {
  const changed = outdated.filter((one) => one.field === field).flatMap(({ added }) => added);
  const text = [...lines.map(lineText), ...changed.map((line) => t('pdf.changedSince', { line }))].join('\n');
  return text || (article ? t('form.unanswered') : '');
}

function grids(document: RegisterDocument): Grid[] {
  const t = translators[document.language];
  const wording = wordingFor(t, catalogueOf(document.catalogue));
  const headings = (fields: Fields): string[] => Object.keys(fields).map((field) => t(`field.${field as FieldName}`));
  const cells = (fields: Fields, values: object): string[] =>
    Object.entries(fields).map(([field, { input }]) => writeCell(input, (values as Entry)[field], wording));
  const newest = document.activities.map(({ editions }) => editions.at(-1)).filter(isPresent);

  const forms = document.activities.flatMap(({ editions, outdated }) =>
    editions.map((edition) => ({
      edition,
      rows: Object.values(formOf(edition, t)).flat(),
      outdated: edition.approval ? outdated : [],
    })),
  );
  const columns = uniqueBy(
    forms.flatMap(({ rows }) => rows.filter((row) => row.article || row.lines.length > 0)),
    (row) => row.field,
  ).sort((a, b) => {
    const order = [...Object.keys(DETAILS), 'owner', 'controller', ...SECTION_NAMES];
    return order.indexOf(a.field) - order.indexOf(b.field);
  });
  const overview = forms.map(({ edition, rows, outdated }) => [
    ...columns
      .map(({ field }) => rows.find((row) => row.field === field))
      .map((row) => (row ? cellOf(row, outdated, t) : '')),
    standingOf(edition, t),
  ]);
  const findings = [
    ...document.activities.flatMap(({ name, annex }) => (annex?.findings ?? []).map((one) => ({ ...one, name }))),
    ...document.otherFindings.map((one) => ({ ...one, name: '' })),
  ];
  const labels = (...keys: PlainKey[]): string[] => keys.map((key) => t(key));
  const jobRows = [
    [
      ...labels('sheet.activity', 'label.namespace', 'label.job', 'label.runs', 'label.failed'),
      ...labels('label.lastRun', 'label.commit', 'label.signature', 'label.event'),
    ],
    ...document.activities.flatMap(({ name, annex }) =>
      (annex?.jobs ?? []).map(({ latest, ...job }) => [
        name,
        job.namespace,
        job.name,
        String(job.runs),
        String(job.failed),
        latest.at,
        latest.commit ?? '',
        signatureInWords(latest, t),
        latest.eventId,
      ]),
    ),
  ];
  const findingRows = [
    labels('sheet.activity', 'label.finding', 'label.status', 'label.occurrences', 'label.lastSeen', 'field.reason'),
    ...findings.map((one) => [
      one.name,
      one.headline,
      t(`findingStatus.${one.status}`),
      String(one.occurrences),
      one.lastSeen,
      one.decision?.reason ?? '',
    ]),
  ];
  const scope = scopeRows(document.scope, t);
  const scopeSheetRows = [
    [t('pdf.title'), t(`edition.${document.edition}`)],
    [t('label.asOf'), [t.time(document.asOf), ...outdatedNote(document, t)].join('\n')],
    ...scope.map(({ label, lines }) => [label, lines.join('\n')]),
    labels('sheet.reimport', 'sheet.reimportHint'),
  ];
  const activityRows = [
    [t('sheet.id'), ...headings(DETAILS), ...labels('field.owner', 'sheet.entityId', 'label.status')],
    ...newest.map((edition) => [
      edition.id,
      ...cells(DETAILS, edition.record),
      edition.ownerName ?? '',
      edition.record.entityId ?? '',
      standingOf(edition, t),
    ]),
  ];
  const sectionRows = (section: Section): string[][] => [
    [t('sheet.id'), t('sheet.activity'), ...headings(fieldsOf(section)), t('label.origin')],
    ...newest.flatMap(({ id, record, origins, terms }) => {
      const onward = section === 'transfers' ? onwardTransfers(record, catalogueOf(terms), t) : [];
      if (record[section]?.length === 0 && onward.length === 0) return [[id, record.name, t('sheet.none')]];
      return [...statedIn({ record, origins }, section), ...onward.map((entry) => ({ entry, origin: null }))].map(
        ({ entry, origin }) => [
          id,
          record.name,
          ...cells(fieldsOf(section), entry),
          origin ? originInWords(origin, t, section) : '',
        ],
      );
    }),
  ];
  const entityRows = [
    [t('sheet.id'), ...headings(ENTITY_FIELDS)],
    ...document.entities.map((entity) => [entity.id, ...cells(ENTITY_FIELDS, entity)]),
  ];
  const catalogueRows = [
    [t('sheet.id'), t('sheet.kind'), ...headings(CATALOGUE_FIELDS)],
    ...document.catalogue.map((entry) => [entry.id, t(`catalogue.${entry.kind}`), ...cells(CATALOGUE_FIELDS, entry)]),
  ];
  const sheets: Grid[] = [
    ['sheet.overview', [[...pluck(columns, 'label'), t('label.status')], ...overview]],
    ['sheet.scope', scopeSheetRows],
    ['sheet.activities', activityRows],
    ...SECTION_NAMES.map((section): Grid => [`sheet.${section}`, sectionRows(section)]),
    ['sheet.entities', entityRows],
    ['sheet.catalogue', catalogueRows],
  ];
  return document.edition === 'full' ? [...sheets, ['sheet.jobs', jobRows], ['sheet.findings', findingRows]] : sheets;
}

/** A first sheet to read, then one per list, which an import reads back. Every cell is text, so `=` starts no formula. */
export function renderWorkbook(document: RegisterDocument): Promise<Buffer> {
  const t = translators[document.language];
  const sheets = grids(document).map(([name, rows]) => ({
    sheet: t(name),
    stickyRowsCount: 1,
    columns: (rows[0] ?? []).map((_, column) => ({
      width: rows.reduce((widest, row) => Math.max(widest, Math.min(50, (row[column]?.length ?? 0) + 2)), 12),
    })),
    data: rows.map((row, index) =>
      row.map((text) => ({
        value: text.length > CELL_LIMIT ? `${text.slice(0, CELL_LIMIT - 1)}…` : text,
        type: String,
        format: '@',
        wrap: true,
        alignVertical: 'top' as const,
        ...(index === 0 && { fontWeight: 'bold' as const, backgroundColor: '#E8ECF2' }),
      })),
    ),
  }));
  return writeExcelFile(sheets).toBuffer();
}
