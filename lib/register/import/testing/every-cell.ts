import { expect } from 'vitest';
import { SYSTEM } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { layOut } from '../layouts/lay-out';
import { planImport } from '../plan-import';
import { readRegisterFile } from '../read-file';
import { readTable } from '../read-table';

const t = translators.en;
const wordFor = (number) => `zq${[...String(number)].map((digit) => 'klmnprstvw'[digit]).join('')}x`;
const WORD = /zq[a-z]+x/g;

async function savedWords(store, bundle) {
  const { activities } = await planImport(store, SYSTEM, bundle, { preview: true }, t);
  const saved = activities.flatMap(({ fields }) => fields.flatMap(({ saved }) => saved));
  return new Set([...saved, ...bundle.remarks].join(' ').toLowerCase().match(WORD));
}

/**
 * Adds a word of its own to each cell that holds an answer, in one manner after another, and looks for it in what a
 * reader would see. A reader that drops a cell, or what it does not know of a cell, loses a word.
 */
export async function expectEveryCellKept(store, bytes, sheets) {
  const { table } = layOut(sheets, undefined, t);
  for (const mark of [
    (cell, word) => `${cell} ${word}`,
    (cell, word) => `${cell} (${word})`,
    (cell, word) => `${cell}\n${word}`,
    (_, word) => word,
  ]) {
    const planted = new Map();
    const rows = table.rows.map((row) => ({
      ...row,
      cells: row.cells.map((cell, at) => {
        const word = wordFor(planted.size);
        if (cell) planted.set(word, `${row.place}, ${table.headings[at]}: ${mark(cell, word)}`);
        return cell && mark(cell, word);
      }),
    }));
    const saved = await savedWords(store, readTable({ ...table, rows }, table.proposed, t));
    expect([...planted].filter(([word]) => !saved.has(word)).map(([, cell]) => cell)).toEqual([]);
  }
  // And no cell gets lost on the way from the sheet to the table.
  const { layout, bundle } = await readRegisterFile(bytes, { language: 'en' });
  const shown = [
    ...bundle.activities.flatMap(({ cells }) => cells.map(({ text }) => text)),
    ...bundle.remarks,
    ...table.headings,
  ].join('\n');
  const read = sheets.filter(({ name }) => !layout.otherSheets.includes(name));
  const body = ['table', 'columns'].includes(layout.kind) ? read.flatMap(({ rows }) => rows.flat()) : [];
  expect(body.filter((cell) => !shown.includes(cell) && !shown.includes(cell.replace(/\s+/g, ' ')))).toEqual([]);
}
