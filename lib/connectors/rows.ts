import { pluck } from '@/lib/base/collections';
import { decodeText } from '@/lib/base/decode-text';
import { HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { parseEventTime } from '@/lib/openlineage/event-time';
import { readCsv } from '@/lib/register/import/read-sheets';

/** A row of a warehouse's view, with its column names in lower case. */
export type TableRow = Record<string, unknown>;

export function tableRow(names: string[], values: unknown[]): TableRow {
  const keys = names.map((name) => name.trim().toLowerCase());
  return Object.fromEntries(keys.map((key, index) => [key.replace(/[\s-]+/g, '_'), values[index]]));
}

export function tableRows(columns: { name: string }[], rows: unknown[][]): TableRow[] {
  const names = pluck(columns, 'name');
  return rows.map((row) => tableRow(names, row));
}

export function cell(row: TableRow, name: string): string | undefined {
  const written = String(row[name] ?? '').trim();
  // pandas writes a column of numbers that has gaps as 12.0.
  const value = name.endsWith('_id') ? written.replace(/^(\d+)\.0$/, '$1') : written;
  return /^(|null|\\+N)$/i.test(value) ? undefined : value;
}

export function timeIn(row: TableRow, ...names: string[]): string {
  const text = names.map((name) => cell(row, name)).find(Boolean);
  const time = text ? parseEventTime(text) : null;
  const column = names[0] ?? '';
  if (!text) throw new HttpError(400, 'unread.missing', { column });
  if (!time) throw new HttpError(400, 'unread.time', { column, text });
  return isoTime(time.ms);
}

/** The rows of an exported CSV, JSON or NDJSON file. In a CSV, the header is the first row that has one of `telling`. */
export function readRows(bytes: Buffer, telling: string[]): TableRow[] {
  // A workbook would give its times without their zone.
  if (bytes.toString('latin1', 0, 4) === 'PK\x03\x04')
    throw new Error('it is a workbook or an archive. Export CSV or JSON.');
  const text = decodeText(bytes).text.trim();
  const tells = (row: TableRow): boolean => telling.some((name) => name in row);
  let rows: TableRow[];
  if (/^[[{]/.test(text)) {
    const values = text.startsWith('[') ? JSON.parse(text) : JSON.parse(`[${text.replace(/\}\s*\n\s*\{/g, '},{')}]`);
    rows = values.map((one: object) => tableRow(Object.keys(one ?? {}), Object.values(one ?? {})));
  } else {
    const isHeader = (cells: string[]): boolean => tells(tableRow(cells, cells));
    const lines = readCsv(text, (all) => all.find(isHeader)?.length ?? 0).rows;
    const at = lines.findIndex(isHeader);
    rows = lines
      .slice(at + 1)
      .filter((cells) => cells.some(Boolean) && !isHeader(cells))
      .map((cells) => tableRow(lines[at] ?? [], cells));
  }
  if (!rows.some(tells)) throw new Error(`it has no rows with one of the columns ${telling.join(', ')}`);
  return rows;
}
