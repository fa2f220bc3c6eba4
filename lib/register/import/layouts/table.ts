import { folded } from '../cells/answers';
import type { DateOrder } from '../cells/date';
import type { Sheet } from '../read-sheets';
import { findHeader, proposeTargets, type Target, targetOf } from './headings';

export interface TableRow {
  place: string;
  cells: string[];
  /** Rows of different parts are never one activity. */
  part?: string;
  /** A template's own example. */
  example?: boolean;
}

/** What every layout is turned into. One activity may take several rows. */
export interface Table {
  headerRow: number | null;
  headings: string[];
  proposed: Target[];
  rows: TableRow[];
  /** Titles, footers and the like. */
  margins: string[][];
  dateOrder?: DateOrder;
}

export const isExample = (name: string): boolean => /example|beispiel|exemple|tutori/.test(folded(name));
export const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** These mean something only together with the heading above them. */
const SUBHEADING =
  /^(interne?|externe?|internal|external|land|country|pays|janein|ouinon|yesno|name|nom|bezeichnung|kategorien?|categor(y|ies)|beschreibung|description|frist|dauer|datum|date|art|type|technisch|organisatorisch|grundlage|rechtsgrundlage|empfanger)$/;
const ADVICE = /^(dpv|dpcat|dct|dcat):|^use https?:|^\(?(z\. ?B\.|bitte |please |e\.g\.|ex\. ?:)/i;
const EXAMPLE = /^\(?(exemple|example|beispiel|bsp)\b\s*([):.-]|$)/i;
const FOOTER =
  /^(stand|summe|gesamt|total|legende|legend|hinweis|note|quelle|source|version|seite|page)\b\s*([:\d]|$)|^(erstellt|exportiert|gedruckt|zuletzt|generated|exported|printed|last updated)\b|^[*©]/i;

function headingsOf(upper: string[], lower: string[]): string[] {
  let group = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    group = upper[column] || group;
    const own = lower[column] ?? '';
    const both = `${group} ${own}`;
    const isParty = /verantwortlich|controller|responsable/i.test(group);
    const needsGroup =
      own !== group && SUBHEADING.test(folded(own)) && (targetOf(group) || isParty) && targetOf(group) !== 'name';
    return oneLine(needsGroup ? both : own || upper[column] || '');
  });
}

/** The header's last row, and its headings. A header may take two rows. */
function headerOf(rows: string[][], chosen: number | undefined): { first: number; last: number; headings: string[] } {
  let last = chosen === undefined ? findHeader(rows).index : chosen - 1;
  const [above = [], own = [], below = []] = [rows[last - 1], rows[last], rows[last + 1]];
  const fresh = below.filter((cell, column) => cell && cell !== own[column]);
  const hasGaps = below.some((cell, column) => cell && (!own[column] || cell === own[column]));
  const goesOn = fresh.length > 0 && hasGaps && fresh.every((cell) => SUBHEADING.test(folded(cell)) || targetOf(cell));
  if (goesOn && chosen === undefined) return { first: last, last: ++last, headings: headingsOf(own, below) };
  const isGrouping = above.filter(Boolean).length > 1 && !above.some((cell) => /:$|\d{4}|@/.test(cell));
  return { first: last, last, headings: headingsOf(isGrouping ? above : [], own) };
}

/** A sheet with its headings in a row. */
export function tableOf({ rows, spans }: Sheet, headerRow?: number): Table {
  const { first, last, headings } = headerOf(rows, headerRow);
  const proposed = proposeTargets(headings);
  const naming = proposed.indexOf(proposed.includes('name') ? 'name' : 'purposes');
  const header = rows[last]?.filter(Boolean).join();
  const table: Table = { headerRow: last + 1, headings, proposed, rows: [], margins: rows.slice(0, first) };
  for (const [at, cells] of rows.entries()) {
    const filled = at > last ? cells.filter(Boolean) : [];
    // Printed and concatenated files repeat their header.
    if (filled.length === 0 || filled.join() === header) continue;
    const isLone = filled.length === 1 && headings.length > 1;
    const leads = Boolean(cells[0]) && naming > 0 && headings.length > 3;
    const isAdvice = filled.filter((cell) => ADVICE.test(cell)).length * 2 > filled.length && !isLone;
    const isSum = filled.length < 3 && FOOTER.test(filled[0] ?? '');
    if (
      isAdvice ||
      isSum ||
      (isLone && (leads || spans.get(at)?.some(([from, to]) => to - from > 1))) ||
      EXAMPLE.test(cells[0] || filled[0] || '') ||
      EXAMPLE.test(cells[naming] ?? '')
    )
      table.margins.push(cells);
    else table.rows.push({ place: String(at + 1), cells });
  }
  const width = table.rows.reduce(
    (widest, { cells }) => Math.max(widest, cells.findLastIndex(Boolean) + 1),
    headings.findLastIndex(Boolean) + 1,
  );
  table.headings = Array.from({ length: width }, (_, column) => headings[column] || `#${column + 1}`);
  table.proposed = table.headings.map((_, column) => proposed[column] ?? 'notes');
  return table;
}

/** Several tables as one, their columns matched by heading. `label` heads a further column with each one's name. */
export function combined(tables: [name: string, table: Table][], label?: string): Table {
  const columns = new Map<string, { at: number; heading: string }>();
  const rows = tables.flatMap(([name, { headings, rows }]) => {
    const seen = new Map<string, number>();
    const places = [...headings, ...(label ? [label] : [])].map((heading) => {
      const key = folded(heading) || heading;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      const id = `${key} ${seen.get(key)}`;
      const column = columns.get(id) ?? { at: columns.size, heading };
      columns.set(id, column);
      return column.at;
    });
    return rows.map((row) => {
      const cells: string[] = Array(columns.size).fill('');
      for (const [column, at] of places.entries())
        cells[at] = column < headings.length ? (row.cells[column] ?? '') : name;
      const place = `${name} ${row.place}`.trim();
      return { ...row, place, cells, part: row.part ? place : name };
    });
  });
  const headings = Array.from(columns.values(), ({ heading }) => heading);
  const margins = tables.flatMap(([, table]) => table.margins);
  return { headerRow: tables[0]?.[1].headerRow ?? null, headings, proposed: proposeTargets(headings), rows, margins };
}
