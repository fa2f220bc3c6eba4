import writeExcelFile from 'write-excel-file/node';
import { isPresent, uniqueBy } from '@/lib/base/collections';
import { type PlainKey, translators } from '@/lib/language/translate';
import { signatureInWords } from '@/lib/lineage/commit-check';
import { standingOf } from '@/lib/register/activities/standing';
import { catalogueOf } from '@/lib/register/catalogues/catalogue';
import { ENTITY_FIELDS } from '@/lib/register/catalogues/entity';
import { CATALOGUE_FIELDS } from '@/lib/register/catalogues/entry';
import { writeCell } from '@/lib/register/import/workbook-cells';
import type { Fields } from '@/lib/register/record/fields';
import { formOf, lineText } from '@/lib/register/record/form';
import {
  DETAILS,
  type Entry,
  entriesOf,
  entryKey,
  type FieldName,
  fieldsOf,
  SECTION_NAMES,
} from '@/lib/register/record/record';
import { originInWords, wordingFor } from '@/lib/register/record/wording';
import type { RegisterDocument } from './document';
import { scopeRows } from './scope';

type Grid = [name: PlainKey, rows: string[][]];

const CELL_LIMIT = 32_767;

function grids(document: RegisterDocument): Grid[] {
  const t = translators[document.language];
  const wording = wordingFor(t, catalogueOf(document.catalogue));
  const headings = (fields: Fields): string[] => Object.keys(fields).map((field) => t(`field.${field as FieldName}`));
  const cells = (fields: Fields, values: object): string[] =>
    Object.entries(fields).map(([field, { input }]) => writeCell(input, (values as Entry)[field], wording));
  const newest = document.activities.map(({ editions }) => editions.at(-1)).filter(isPresent);

  const forms = document.activities
    .flatMap(({ editions }) => editions)
    .map((edition) => ({ edition, rows: Object.values(formOf(edition, t)).flat() }));
  const columns = uniqueBy(
    forms.flatMap(({ rows }) => rows.filter((row) => row.required || row.lines.length > 0)),
    (row) => row.field,
  ).sort((a, b) => {
    const order = [...Object.keys(DETAILS), 'owner', 'controller', ...SECTION_NAMES];
    return order.indexOf(a.field) - order.indexOf(b.field);
  });
  const overview = forms.map(({ edition, rows }) => [
    ...columns
      .map(({ field }) => rows.find((row) => row.field === field))
      .map((row) => row?.lines.map(lineText).join('\n') || (row?.required ? t('form.unanswered') : '')),
    standingOf(edition, t),
  ]);
  const findings = [
    ...document.activities.flatMap(({ name, annex }) => (annex?.findings ?? []).map((one) => ({ ...one, name }))),
    ...document.otherFindings.map((one) => ({ ...one, name: '' })),
  ];
  const evidence: Grid[] = [
    [
      'sheet.jobs',
      [
        [
          t('sheet.activity'),
          t('label.namespace'),
          t('label.job'),
          t('label.runs'),
          t('label.failed'),
          t('label.lastRun'),
          t('label.commit'),
          t('label.signature'),
          t('label.event'),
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
      ],
    ],
    [
      'sheet.findings',
      [
        [
          t('sheet.activity'),
          t('label.finding'),
          t('label.status'),
          t('label.occurrences'),
          t('label.lastSeen'),
          t('field.reason'),
        ],
        ...findings.map((one) => [
          one.name,
          one.headline,
          t(`findingStatus.${one.status}`),
          String(one.occurrences),
          one.lastSeen,
          one.decision?.reason ?? '',
        ]),
      ],
    ],
  ];
  return [
    ['sheet.overview', [[...columns.map(({ label }) => label), t('label.status')], ...overview]],
    [
      'sheet.scope',
      [
        [t('pdf.title'), t(`edition.${document.edition}`)],
        [t('label.asOf'), t.time(document.asOf)],
        ...scopeRows(document.scope, document.edition === 'authority', t).map(({ label, lines }) => [
          label,
          lines.join('\n'),
        ]),
        [t('sheet.reimport'), t('sheet.reimportHint')],
      ],
    ],
    [
      'sheet.activities',
      [
        [t('sheet.id'), ...headings(DETAILS), t('field.owner'), t('sheet.entityId'), t('label.status')],
        ...newest.map((edition) => [
          edition.id,
          ...cells(DETAILS, edition.record),
          edition.ownerName ?? '',
          edition.record.entityId ?? '',
          standingOf(edition, t),
        ]),
      ],
    ],
    ...SECTION_NAMES.map(
      (section): Grid => [
        `sheet.${section}`,
        [
          [t('sheet.id'), t('sheet.activity'), ...headings(fieldsOf(section)), t('label.origin')],
          ...newest.flatMap(({ id, record, origins }) => {
            if (record[section]?.length === 0) return [[id, record.name, t('sheet.none')]];
            return entriesOf(record, section).map((entry) => {
              const origin = origins[entryKey(section, entry)];
              return [id, record.name, ...cells(fieldsOf(section), entry), origin ? originInWords(origin, t) : ''];
            });
          }),
        ],
      ],
    ),
    [
      'sheet.entities',
      [
        [t('sheet.id'), ...headings(ENTITY_FIELDS)],
        ...document.entities.map((entity) => [entity.id, ...cells(ENTITY_FIELDS, entity)]),
      ],
    ],
    [
      'sheet.catalogue',
      [
        [t('sheet.id'), t('sheet.kind'), ...headings(CATALOGUE_FIELDS)],
        ...document.catalogue.map((entry) => [
          entry.id,
          t(`catalogue.${entry.kind}`),
          ...cells(CATALOGUE_FIELDS, entry),
        ]),
      ],
    ],
    ...(document.edition === 'full' ? evidence : []),
  ];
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
