import { groupBy, pluck } from '@/lib/base/collections';
import { parseInput } from '@/lib/base/http-error';
import type { PlainKey, Translator } from '@/lib/language/translate';
import { ENTITY_FIELDS } from '../catalogues/entity';
import { CATALOGUE_FIELDS } from '../catalogues/entry';
import { CATALOGUES, type Fields } from '../record/fields';
import { DETAILS, type Entry, type FieldName, fieldsOf, SECTION_NAMES } from '../record/record';
import {
  addActivity,
  type Bundle,
  emptyBundle,
  idSchema,
  importedEntitySchema,
  importedEntrySchema,
  notOurs,
} from './bundle';
import type { Sheet } from './read-sheets';
import { isLabel, readCell } from './workbook-cells';

interface Row {
  place: string;
  cell(label: PlainKey): string;
  values: Entry;
}

/** A workbook of release 0.1.0 lacks these. */
const LATER_COLUMNS: string[] = [
  ...['contractSignedOn', 'contractEndsOn', 'transferAssessedOn', 'transferAssessment', 'contact', 'reviewInterval'],
  ...['source', 'provision', 'automatedDecisions', 'screeningResult', 'screeningReason'],
].map((field) => `field.${field}`);

function rowsOf(sheets: Sheet[], name: PlainKey, fields: Fields, t: Translator): Row[] {
  const sheet = sheets.find((one) => isLabel(one.name, name));
  if (!sheet) throw notOurs(t('import.sheetMissing', { sheet: t(name) }));
  const [header = [], ...rows] = sheet.rows;
  const columnOf = (label: PlainKey): number => {
    const column = header.findIndex((heading) => isLabel(heading, label));
    if (column < 0 && !LATER_COLUMNS.includes(label))
      throw notOurs(t('import.columnMissing', { sheet: sheet.name, column: t(label) }));
    return column;
  };
  return rows.flatMap((cells, index) => {
    const cell = (label: PlainKey): string => cells[columnOf(label)] ?? '';
    const values = Object.fromEntries(
      Object.entries(fields).map(([field, { input }]) => [field, readCell(input, cell(`field.${field as FieldName}`))]),
    );
    return cells.some(Boolean) ? { place: `${sheet.name} ${index + 2}`, cell, values } : [];
  });
}

export function isOwnWorkbook(sheets: Sheet[]): boolean {
  return sheets.some(({ name, rows }) => isLabel(name, 'sheet.activities') && isLabel(rows[0]?.[0], 'sheet.id'));
}

/** An XLSX export, perhaps edited since. */
export function readWorkbook(sheets: Sheet[], t: Translator): Bundle {
  const bundle = emptyBundle();
  bundle.entities = rowsOf(sheets, 'sheet.entities', ENTITY_FIELDS, t).map(({ cell, values }) =>
    parseInput(importedEntitySchema, { ...values, id: cell('sheet.id') }),
  );
  bundle.catalogue = rowsOf(sheets, 'sheet.catalogue', CATALOGUE_FIELDS, t).map(({ cell, values }) => {
    const kind = CATALOGUES.find((one) => isLabel(cell('sheet.kind'), `catalogue.${one}`));
    return parseInput(importedEntrySchema, { ...values, kind, id: cell('sheet.id') });
  });
  // A row that somebody added has no id, so it goes by the activity's name.
  const keyOf = (row: Row, name: PlainKey): string => row.cell('sheet.id') || row.cell(name);
  const sections = SECTION_NAMES.map((section) => ({
    section,
    rows: groupBy(rowsOf(sheets, `sheet.${section}`, fieldsOf(section), t), (row) => keyOf(row, 'sheet.activity')),
  }));
  for (const row of rowsOf(sheets, 'sheet.activities', DETAILS, t)) {
    const lists = sections.map(({ section, rows }) => {
      const own = [...new Set([keyOf(row, 'field.name'), row.cell('field.name')])].flatMap((key) => {
        const matched = rows.get(key) ?? [];
        rows.delete(key);
        return matched;
      });
      return [
        section,
        own.length > 0
          ? pluck(own, 'values').filter((values) => !isLabel(String(Object.values(values)[0]), 'sheet.none'))
          : null,
      ];
    });
    const record = {
      ...row.values,
      role: row.values.role ?? 'controller',
      entityId: row.cell('sheet.entityId') || null,
      ...Object.fromEntries(lists),
    };
    addActivity(bundle, {
      id: idSchema.safeParse(row.cell('sheet.id')).data ?? null,
      place: row.place,
      owner: row.cell('field.owner') || null,
      record,
    });
  }
  for (const { place } of sections.flatMap(({ rows }) => [...rows.values()].flat()))
    bundle.skipped.push({ place, cause: t('import.skipped.orphan') });
  return bundle;
}
