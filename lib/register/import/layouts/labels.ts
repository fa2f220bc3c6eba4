import type { Sheet } from '../read-sheets';
import { findHeader, proposeTargets, scoreOf, targetOf } from './headings';
import { isExample, oneLine, type Table } from './table';

const DEPTH = 80;
const LABEL_COLUMNS = [0, 1, 2, 3];

/** In "Zweck: Lohnzahlung" the label is what stands before the colon. */
export const labelIn = (cell: string): string => cell.split(/:\s/, 1)[0] ?? '';

/** The column down which a sheet's headings run, if they do. */
export function findLabels({ rows }: Sheet): { column: number; score: number } | null {
  const top = rows.filter((row) => row.some(Boolean)).slice(0, DEPTH);
  const [best] = LABEL_COLUMNS.map((column) => {
    const labels = top.map((row) => labelIn(row[column] ?? '')).filter(Boolean);
    const targets = labels.map(targetOf).filter(Boolean);
    const score = scoreOf(labels);
    const plausible = targets.length * 3 >= labels.length && (targets.includes('purposes') || score > 3);
    return { column, score: plausible ? score : 0 };
  }).sort((a, b) => b.score - a.score);
  return best && best.score > Math.max(1, findHeader(rows).score) ? best : null;
}

const ADVICE =
  /^(erl(ä|ae)uterung|erkl(ä|ae)rung|hinweis|ausfüllh|guidance|explanation|help|notes?$|bemerkung|kommentar|comment)/i;

function columnName(index: number): string {
  return (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** A sheet with one activity per column. Null if it has only one column of answers, and so is a form. */
export function columnsOf({ rows, spans }: Sheet, column: number): Table | null {
  const answers = (row: string[]): string[] => row.slice(column + 1).filter(Boolean);
  const start = rows.findIndex((row) => answers(row).length > 1 && !answers(row).some((cell) => cell.endsWith(':')));
  const body = rows.slice(start).filter((row) => answers(row).length > 0);
  const labelled = body.filter((row) => targetOf(row[column] ?? ''));
  const width = body.reduce((widest, row) => Math.max(widest, row.length), 0);
  const filled = Array.from({ length: width }, (_, at) => at).filter(
    (at) => at > column && body.some((row) => row[at]),
  );
  const isAdvice = (at: number): boolean => ADVICE.test(body[0]?.[at] ?? '') || isExample(body[0]?.[at] ?? '');
  const own = filled.filter((at) => !isAdvice(at));
  const dense = filled.filter((at) => labelled.filter((row) => row[at]).length * 2 > labelled.length);
  const isTicked = body.some((row) => answers(row).some((cell) => /^[☐☒☑]/.test(cell)));
  if (
    start < 0 ||
    dense.length < 2 ||
    isTicked ||
    rows.slice(0, start).some((row) => answers(row).length > 0 && targetOf(row[column] ?? '') === 'name')
  )
    return null;
  let label = '';
  const headings = body.map((row, at) => (label = oneLine(row[column] || label || `#${at + 1}`)));
  const proposed = proposeTargets(headings);
  // With no row for the names, they stand at the top of the columns.
  if (!proposed.includes('name') && !targetOf(headings[0] ?? '') && own.length > 1) proposed[0] = 'name';
  const spansOf = new Map(Array.from(spans, ([at, own]) => [rows[at], own]));
  // An answer that is merged across several activities holds for each.
  const cellsOf = (at: number): string[] =>
    body.map(
      (row) => row[spansOf.get(row)?.find(([from, to]) => from > column && from <= at && at <= to)?.[0] ?? at] ?? '',
    );
  return {
    headerRow: null,
    headings,
    proposed,
    rows: own.map((at) => ({ place: columnName(at), cells: cellsOf(at) })),
    margins: [
      ...rows.filter((row, at) => at < start || answers(row).length === 0),
      ...filled.filter(isAdvice).map(cellsOf),
    ],
  };
}
