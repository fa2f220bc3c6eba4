import { z } from 'zod';
import { pluck } from '@/lib/base/collections';
import { decodeText } from '@/lib/base/decode-text';
import { ENCODINGS } from '@/lib/base/encodings';
import { HttpError } from '@/lib/base/http-error';
import { LANGUAGES } from '@/lib/language/languages';
import { translators } from '@/lib/language/translate';
import { type Bundle, emptyBundle } from './bundle';
import { cnilTable } from './cnil';
import { findHeader, TARGETS } from './columns';
import { readJsonExport } from './read-json';
import { readCsv, readXlsx, type Sheet } from './read-sheets';
import { readTable } from './read-table';
import { isOwnWorkbook, readWorkbook } from './read-workbook';
import { likeliestSheet, tableOf } from './table';

export const readingOptionsSchema = z.strictObject({
  encoding: z
    .enum(ENCODINGS)
    .optional()
    .describe('Of a CSV without a byte order mark. Default: UTF-8, else Windows-1252.'),
  sheet: z.string().optional(),
  headerRow: z.int().min(1).optional(),
  mapping: z.array(z.enum(TARGETS)).optional().describe('What to read each column as, in place of the proposal'),
  language: z.enum(LANGUAGES).default('en'),
});
export type ReadingOptions = z.infer<typeof readingOptionsSchema>;

export const layoutSchema = z.object({
  kind: z.enum(['nachweis', 'cnil', 'table']),
  encoding: z.enum(ENCODINGS).optional().describe('What a CSV was read as'),
  sheets: z.array(z.string()),
  sheet: z.string().nullable(),
  headerRow: z.int().nullable(),
  columns: z.array(z.object({ heading: z.string(), target: z.enum(TARGETS), sample: z.string() })),
  unnamed: z.boolean().describe('No column is read as the name or the purpose, so nothing can be imported yet'),
});
export type Layout = z.infer<typeof layoutSchema>;

export interface Reading {
  layout: Layout;
  bundle: Bundle;
}

const OURS: Layout = { kind: 'nachweis', sheets: [], sheet: null, headerRow: null, columns: [], unnamed: false };

function readSheets(sheets: Sheet[], { sheet: wanted, headerRow, mapping, language }: ReadingOptions): Reading {
  const t = translators[language];
  if (isOwnWorkbook(sheets)) return { layout: OURS, bundle: readWorkbook(sheets, t) };
  const sheet = wanted === undefined ? likeliestSheet(sheets) : sheets.find(({ name }) => name === wanted);
  if (!sheet) throw new HttpError(400, 'refusal.reference', { field: 'sheet' });
  const forms = wanted === undefined ? cnilTable(sheets) : null;
  const table = forms ?? tableOf(sheet, headerRow);
  if (mapping && mapping.length !== table.headings.length)
    throw new HttpError(400, 'refusal.import-mapping', { columns: table.headings.length });
  const targets = mapping ?? table.proposed;
  const columns = table.headings.map((heading, column) => ({
    heading,
    target: targets[column] ?? 'notes',
    sample: table.rows.find(({ cells }) => cells[column])?.cells[column]?.slice(0, 120) ?? '',
  }));
  const unnamed = !targets.includes('name') && !targets.includes('purposes');
  return {
    layout: {
      kind: forms ? 'cnil' : 'table',
      sheets: pluck(sheets, 'name'),
      sheet: table.sheet,
      headerRow: table.headerRow,
      columns,
      unnamed,
    },
    bundle: unnamed ? emptyBundle() : readTable(table, targets, t),
  };
}

/** Goes by the content, not by the file's name. */
export async function readRegisterFile(bytes: Buffer, options: ReadingOptions): Promise<Reading> {
  const mark = bytes.toString('hex', 0, 4);
  if (mark === '504b0304') return readSheets(await readXlsx(bytes), options);
  if (mark === 'd0cf11e0' || mark === '25504446' || mark.startsWith('1f8b'))
    throw new HttpError(400, 'refusal.import-other-format');
  const { text, encoding } = decodeText(bytes, options.encoding);
  if (/^\s*</.test(text)) throw new HttpError(400, 'refusal.import-other-format');
  if (/^\s*(\{|\[\s*[{\]])/.test(text)) return { layout: OURS, bundle: readJsonExport(text) };
  const widest = (rows: string[][]): number => Math.max(0, ...rows.map((row) => row.length));
  const { layout, bundle } = readSheets(
    [readCsv(text, (rows) => findHeader(rows).score * 1000 + widest(rows))],
    options,
  );
  return { layout: { ...layout, encoding }, bundle };
}
