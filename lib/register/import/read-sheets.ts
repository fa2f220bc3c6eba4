import Papa from 'papaparse';
import { HttpError } from '@/lib/base/http-error';

export interface Sheet {
  name: string;
  /** Row 1 of the spreadsheet is at index 0. */
  rows: string[][];
}

const DELIMITERS = [';', ',', '\t', '|'];

function cellText(cell: unknown): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '' : cell.toISOString().slice(0, 10);
  return String(cell ?? '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\ufeff', '')
    .normalize('NFC')
    .trim();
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
  return { name: 'CSV', rows: data.map((row) => row.map(cellText)) };
}

export async function readXlsx(bytes: Buffer): Promise<Sheet[]> {
  if (bytes.subarray(0, 200).includes('opendocument')) throw new HttpError(400, 'refusal.import-other-format');
  const { default: readExcelFile } = await import('read-excel-file/node');
  const sheets = await readExcelFile(bytes).catch((error: Error) => {
    throw new HttpError(400, 'refusal.import-xlsx', { cause: error.message.slice(0, 200) });
  });
  // A tab that holds only a chart has no cells either.
  const charts = new Set(bytes.toString('latin1').match(/xl\/chartsheets\/[^/.]{1,40}\.xml/g)).size;
  const [lacking] = sheets.filter(({ data }) => !data).slice(charts);
  if (lacking)
    throw new HttpError(400, 'refusal.import-xlsx', { cause: `the cells of the sheet "${lacking.sheet}" are missing` });
  return sheets.flatMap(({ sheet, data }) => (data ? { name: sheet, rows: data.map((row) => row.map(cellText)) } : []));
}
