import { pluck } from '@/lib/base/collections';
import { decodeText } from '@/lib/base/decode-text';
import { HttpError } from '@/lib/base/http-error';
import { translators } from '@/lib/language/translate';
import { emptyBundle } from './bundle';
import { IMPORT_LIMITS, type Layout, type Reading, type ReadingOptions } from './layout';
import { findHeader, scoreOf } from './layouts/headings';
import { layOut } from './layouts/lay-out';
import { isOrganisationLabel, organisationIn } from './layouts/organisation';
import type { Table } from './layouts/table';
import { readJsonExport } from './read-json';
import { readCsv, readSpreadsheet, type Sheet } from './read-sheets';
import { readTable } from './read-table';
import { isOwnWorkbook, readWorkbook } from './read-workbook';

const OURS: Layout = {
  kind: 'nachweis',
  sheets: [],
  sheet: null,
  otherSheets: [],
  headerRow: null,
  columns: [],
  unnamed: false,
};

const filledRows = ({ rows }: Sheet): number => rows.filter((row) => row.some(Boolean)).length;

function checkSize(sheets: Sheet[]): void {
  const { rows, columns } = IMPORT_LIMITS;
  const isWide = sheets.some((sheet) => sheet.rows.some((row) => row.findLastIndex(Boolean) >= columns));
  if (isWide || sheets.reduce((sum, sheet) => sum + filledRows(sheet), 0) > rows)
    throw new HttpError(413, 'refusal.import-rows', { rows, columns });
}

/** Some registers repeat the controller and the DPO in every row. */
function repeatedIn({ headings, rows }: Table): string[][] {
  return headings.flatMap((heading, column) => {
    const [only, other] = isOrganisationLabel(heading) ? new Set(rows.map(({ cells }) => cells[column])) : [];
    return only && other === undefined && rows.length > 1 ? [[heading, only]] : [];
  });
}

function readSheets(sheets: Sheet[], { sheet: wanted, headerRow, mapping, language }: ReadingOptions): Reading {
  const t = translators[language];
  if (isOwnWorkbook(sheets)) return { layout: OURS, bundle: readWorkbook(sheets, t) };
  const chosen = sheets.filter(({ name, hidden }) => (wanted === undefined ? !hidden : name === wanted));
  if (chosen.length === 0) throw new HttpError(400, 'refusal.reference', { field: 'sheet' });
  checkSize(chosen);
  const { kind, table, read, covers } = layOut(chosen, headerRow, t);
  if (table.rows.length === 0) throw new HttpError(400, 'refusal.import-empty');
  if (mapping && mapping.length !== table.headings.length)
    throw new HttpError(400, 'refusal.import-mapping', { columns: table.headings.length });
  const targets = mapping ?? table.proposed;
  const columns = table.headings.map((heading, column) => ({
    heading,
    target: targets[column] ?? 'notes',
    sample: table.rows.find(({ cells }) => cells[column])?.cells[column]?.slice(0, 120) ?? '',
  }));
  const unnamed = !targets.includes('name') && !targets.includes('purposes');
  const otherSheets = pluck(
    sheets.filter((sheet) => !read.includes(sheet) && filledRows(sheet) > 0),
    'name',
  );
  const sheet = read[0]?.name ?? null;
  const bundle = unnamed ? emptyBundle() : readTable(table, targets, t);
  return {
    layout: { kind, sheets: pluck(sheets, 'name'), sheet, otherSheets, headerRow: table.headerRow, columns, unnamed },
    bundle: { ...bundle, organisation: organisationIn([...covers, repeatedIn(table)]) },
  };
}

/** How much of a register these rows show, with their headings across or down. */
function registerScore(rows: string[][]): number {
  const widest = Math.max(0, ...rows.map((row) => row.length));
  const down = scoreOf(rows.flatMap(([first = '', second]) => (second === undefined ? [] : first)));
  return Math.max(findHeader(rows).score, down > 2 ? down - 1 : 0) * 1000 + Math.min(widest, 999);
}

/** Goes by the content, not by the file's name. */
export async function readRegisterFile(bytes: Buffer, options: ReadingOptions): Promise<Reading> {
  const mark = bytes.toString('hex', 0, 4);
  if (mark === '504b0304' || mark === 'd0cf11e0') return readSheets(await readSpreadsheet(bytes), options);
  if (mark === '25504446' || mark.startsWith('1f8b')) throw new HttpError(400, 'refusal.import-other-format');
  const { text, encoding } = decodeText(bytes, options.encoding);
  if (/^\s*</.test(text)) throw new HttpError(400, 'refusal.import-other-format');
  if (/^\s*(\{|\[\s*[{\]])/.test(text)) return { layout: OURS, bundle: readJsonExport(text) };
  const { layout, bundle } = readSheets([readCsv(text, registerScore)], options);
  return { layout: { ...layout, encoding }, bundle };
}
