import { HttpError } from '@/lib/base/http-error';
import { findHeader, folded, type Target, targetOf } from './columns';
import type { Sheet } from './read-sheets';

/** A sheet below its header. One activity may take several rows. */
export interface Table {
  sheet: string;
  headerRow: number | null;
  headings: string[];
  proposed: Target[];
  rows: { place: string; cells: string[] }[];
}

export const isExample = ({ name }: Sheet): boolean => /example|beispiel|exemple|tutori/.test(folded(name));

/** The sheet that looks most like a register. A template's filled-in example comes last. */
export function likeliestSheet(sheets: Sheet[]): Sheet | undefined {
  const rank = (sheet: Sheet): number => {
    const { index, score } = findHeader(sheet.rows);
    const filled = score > 1 && sheet.rows.slice(index + 1).some((row) => row.some(Boolean));
    return score + (filled ? 100 : 0) + (filled && !isExample(sheet) ? 100 : 0);
  };
  return [...sheets].sort((a, b) => rank(b) - rank(a))[0];
}

export function tableOf({ name, rows }: Sheet, headerRow: number | undefined): Table {
  const index = headerRow === undefined ? findHeader(rows).index : headerRow - 1;
  const header = rows[index] ?? [];
  const body = rows
    .map((cells, at) => ({ place: String(at + 1), cells }))
    .slice(index + 1)
    // Printed and concatenated files repeat their header.
    .filter(({ cells }) => cells.some(Boolean) && cells.join() !== header.join());
  if (body.length === 0) throw new HttpError(400, 'refusal.import-empty');
  const width = body.reduce(
    (widest, { cells }) => Math.max(widest, cells.findLastIndex(Boolean) + 1),
    header.findLastIndex(Boolean) + 1,
  );
  const headings = Array.from(
    { length: width },
    (_, column) => header[column]?.replace(/\s+/g, ' ') || `#${column + 1}`,
  );
  return {
    sheet: name,
    headerRow: index + 1,
    headings,
    proposed: headings.map((heading) => targetOf(heading) ?? 'notes'),
    rows: body,
  };
}
