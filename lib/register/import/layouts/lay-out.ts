import { required } from '@/lib/base/collections';
import type { Translator } from '@/lib/language/translate';
import { folded } from '../cells/answers';
import type { Layout } from '../layout';
import type { Sheet } from '../read-sheets';
import { cnilTable } from './cnil';
import { formsOf } from './form';
import { scoreOf } from './headings';
import { columnsOf, findLabels } from './labels';
import { combined, isExample, type Table, tableOf } from './table';

export interface LaidOut {
  kind: Layout['kind'];
  table: Table;
  read: Sheet[];
  /** Where the organisation's details may stand. */
  covers: string[][][];
}

interface Candidate {
  sheet: Sheet;
  kind: Layout['kind'];
  table: Table;
  rank: number;
}

const isAside = ({ name }: Sheet): boolean =>
  isExample(name) || /\b(archive?|alt|old|backup|muster|vorlage)\b/i.test(name);

function candidateOf(sheet: Sheet, headerRow: number | undefined, t: Translator): Candidate {
  const labels = headerRow === undefined ? findLabels(sheet) : null;
  const columns = labels && columnsOf(sheet, labels.column);
  const table = columns ?? (labels ? formsOf(sheet, labels.column, t('field.name')) : tableOf(sheet, headerRow));
  const score = labels?.score ?? scoreOf(table.headings);
  const filled = score > 1 && table.rows.length > 0;
  const rank = score + (filled ? 100 : 0) + (filled && !isAside(sheet) ? 100 : 0);
  return { sheet, kind: columns ? 'columns' : labels ? 'forms' : 'table', table, rank };
}

/** A sheet per department repeats the headings. A list of processors or systems has others. */
function goesWith(best: Candidate, { kind, table, rank }: Candidate): boolean {
  if (kind !== best.kind || rank < 200) return false;
  const { headings, proposed } = best.table;
  const known = new Set(headings.map(folded));
  const own = table.headings.map(folded);
  const naming = folded(headings[proposed.indexOf(proposed.includes('name') ? 'name' : 'purposes')] ?? '');
  return kind === 'forms' || (own.includes(naming) && own.filter((one) => known.has(one)).length >= own.length * 0.6);
}

/** Finds the register in a workbook's sheets, whichever way it is laid out. */
export function layOut(sheets: Sheet[], headerRow: number | undefined, t: Translator): LaidOut {
  const cnil = headerRow === undefined && cnilTable(sheets);
  if (cnil) return { kind: 'cnil', ...cnil };
  const candidates = sheets.map((sheet) => candidateOf(sheet, headerRow, t));
  const best = required(candidates.toSorted((a, b) => b.rank - a.rank)[0], 'sheet');
  const taken = candidates.filter((one) => one === best || goesWith(best, one));
  const parts = taken.map(({ sheet, table }): [string, Table] => [sheet.name, table]);
  const isForms = best.kind === 'forms';
  const table = taken.length > 1 || isForms ? combined(parts, isForms ? undefined : t('import.sheet')) : best.table;
  const others = candidates.filter(
    (one) => !taken.includes(one) && !isExample(one.sheet.name) && one.sheet.rows.length < 100,
  );
  return {
    kind: best.kind,
    table,
    read: taken.map(({ sheet }) => sheet),
    covers: [table.margins, ...others.filter(({ rank }) => rank < 104).map(({ sheet }) => sheet.rows)],
  };
}
