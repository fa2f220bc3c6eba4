import type { CellObject, WorkSheet } from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { HttpError } from '@/lib/base/http-error';
import { IMPORT_LIMITS } from './layout';

export interface Sheet {
  name: string;
  /** Row 1 of the spreadsheet is at index 0. */
  rows: string[][];
  /** By row: the first and the last column of each cell that is merged sideways. */
  spans: Map<number, [first: number, last: number][]>;
  hidden: boolean;
}

const DELIMITERS = [';', ',', '\t', '|'];

function cellText(cell: string): string {
  return cell.replace(/\r\n?/g, '\n').replaceAll('\ufeff', '').replaceAll('\u00a0', ' ').normalize('NFC').trim();
}

/** The delimiter is the one under which `score` makes most of the file: title rows and prose full of commas defeat counting. */
export function readCsv(text: string, score: (rows: string[][]) => number): Sheet {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: DOS programs end a file with ^Z
  const plain = text.replace(/\r\n?/g, '\n').replace(/[\0\x1a]+$/, '');
  if (plain.includes('\0')) throw new HttpError(400, 'refusal.import-binary');
  const stated = /^"?sep=(.)"?\n/i.exec(plain)?.[1];
  const parse = (delimiter: string, preview?: number): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(plain, { delimiter, newline: '\n', preview });
  const scores = DELIMITERS.map((delimiter) => score(parse(delimiter, 50).data.map((row) => row.map(cellText))));
  const { data, errors } = parse(stated ?? DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ';');
  const broken = errors.find((error) => error.type === 'Quotes');
  if (broken) throw new HttpError(400, 'refusal.import-quotes', { row: (broken.row ?? 0) + 1 });
  return { name: 'CSV', rows: data.map((row) => row.map(cellText)), spans: new Map(), hidden: false };
}

/** Packed anew from parts whose size was checked, so that a ZIP cannot unpack to more than it says. */
function checkedZip(bytes: Buffer): Uint8Array {
  let size = 0;
  const isRead = (name: string): boolean => /\.(xml|rels|bin)$|^mimetype$/i.test(name);
  const count = ({ name, originalSize }: { name: string; originalSize: number }): false => {
    if (isRead(name)) size += originalSize;
    return false;
  };
  unzipSync(bytes, { filter: count });
  if (size > IMPORT_LIMITS.unpackedMib * 2 ** 20) throw new HttpError(413, 'refusal.import-unpacks');
  return zipSync(unzipSync(bytes, { filter: ({ name }) => isRead(name) }), { level: 0 });
}

/** As the sheet shows it, so that the number 7 formatted as "007" stays that. */
function shownIn({ t: type, v: value, w: shown, z: format }: CellObject): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString().slice(0, 10);
  return String((type === 's' || (type === 'n' && format === 'General') ? value : (shown ?? value)) ?? '');
}

const NO_CELLS: string[] = [];

function cellsOf(
  sheet: WorkSheet,
  placeOf: (address: string) => { r: number; c: number },
): Pick<Sheet, 'rows' | 'spans'> {
  const sparse: string[][] = [];
  for (const [address, cell] of Object.entries(sheet)) {
    const text = /^[A-Z]{1,3}\d{1,7}$/.test(address) && cellText(shownIn(cell));
    if (!text) continue;
    const { r, c } = placeOf(address);
    sparse[r] ??= [];
    sparse[r][c] = text;
  }
  const spans: Sheet['spans'] = new Map();
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = sparse[start.r]?.[start.c];
    if (end.c > start.c) spans.set(start.r, [...(spans.get(start.r) ?? []), [start.c, end.c]]);
    // A merged cell holds its text in the first row only.
    for (const row of text ? sparse.slice(start.r + 1, end.r + 1) : []) if (row) row[start.c] = text as string;
  }
  return { rows: Array.from(sparse, (row) => (row ? Array.from(row, (text) => text ?? '') : NO_CELLS)), spans };
}

/** XLSX, ODS or XLS. */
export async function readSpreadsheet(bytes: Buffer): Promise<Sheet[]> {
  const { read, utils } = await import('@e965/xlsx');
  try {
    const options = { cellDates: true, UTC: true, cellNF: true, cellFormula: false, cellHTML: false };
    const book = read(bytes[0] === 0x50 ? checkedZip(bytes) : bytes, options);
    return book.SheetNames.flatMap((name, index) => {
      const sheet = book.Sheets[name];
      if (!sheet) throw new Error(`the cells of the sheet "${name}" are missing`);
      if (sheet['!type'] === 'chart') return [];
      return { name, ...cellsOf(sheet, utils.decode_cell), hidden: Boolean(book.Workbook?.Sheets?.[index]?.Hidden) };
    });
  } catch (error) {
    if (error instanceof HttpError) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    if (/password|encrypt/i.test(cause)) throw new HttpError(400, 'refusal.import-other-format');
    throw new HttpError(400, 'refusal.import-xlsx', { cause: cause.slice(0, 200) });
  }
}
