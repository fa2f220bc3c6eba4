import { folded } from '../cells/answers';
import type { Sheet } from '../read-sheets';
import { targetOf } from './headings';
import { labelIn } from './labels';
import { isOrganisationLabel } from './organisation';
import { combined, isExample, oneLine, type Table } from './table';

/** A label, and the rows of cells that answer it. */
interface Field {
  label: string;
  rows: string[][];
}

/** What the German authorities' form prints where the answer goes. */
const PROMPT =
  /^(sonstige|andere|other|benennung|abteilung ?\/ ?funktion|empfängerkategorie|datenübermittlung findet wie folgt statt|dokumentation geeigneter garantien|drittland oder internationale organisation( \((name|kategorie)\))?)\s*(:\s*|$)/i;
const TICKED = /^(?:[☒☑✓✔]|\[x\]|\(x\))\s*/i;
const UNTICKED = /^(?:[☐□]|\[ ?\])\s*/;
const MARK = /^([x☒☑✓✔☐□]|\[[x ]?\])$/i;
const ITEM_NUMBER = /^(\d\d?(\.\d\d?)*|[a-z])[.)]?$/i;

/** The ticked options and the written words, without what the form itself prints. */
function answerOf({ rows }: Field): string {
  const hasMarks = rows.some((row) => row.length > 1 && row.some((cell) => /^x$/i.test(cell)));
  const lines = rows.flatMap((row) => {
    const words = row.filter((cell) => !MARK.test(cell));
    const marks = row.filter((cell) => MARK.test(cell)).map((mark) => (UNTICKED.test(mark) ? '☐' : '☒'));
    if (words.length === 0) return marks.includes('☒') ? 'x' : [];
    if (marks.length === words.length && marks.length > 1) return words.map((word, at) => `${marks[at]} ${word}`);
    const mark = marks[0] ?? (hasMarks && words.length === 1 && !/: \S/.test(words[0] ?? '') ? '☐' : '');
    const text = words.reduce(
      (all, word) =>
        all + (/:$|^[☐☒☑]?\s*(in|ex)tern(e?| \(.*\))$/i.test(all) ? `${all.endsWith(':') ? '' : ':'} ` : '\n') + word,
    );
    return `${mark} ${text}`.split(/\n|(?=[☐☒☑□]|\[[xX ]?\])/);
  });
  const said = lines
    .map((line) => line.trim())
    // Words written after an option count, even where its box is not ticked.
    .filter((line) => !UNTICKED.test(line) || /: *[^\s_.]/.test(line))
    .map((line) => line.replace(TICKED, '').replace(UNTICKED, '').replace(PROMPT, '').replace(/_{3,}/g, '').trim());
  return [...new Set(said.filter(Boolean))].join('\n');
}

function fieldsOf(rows: string[][], column: number): (Field & { at: number })[] {
  const fields: (Field & { at: number })[] = [];
  for (const [at, row] of rows.entries()) {
    let cells: string[] = [];
    const open = (label: string): void => {
      if (fields.at(-1)?.label !== label) fields.push({ label, rows: [], at });
      cells = [];
    };
    const add = (text: string): void => {
      if (fields.length === 0) open('');
      if (cells.length === 0) fields.at(-1)?.rows.push(cells);
      cells.push(text);
    };
    for (const [index, cell] of row.entries()) {
      if (!cell || (index < column && ITEM_NUMBER.test(cell))) continue;
      const label = labelIn(cell).replace(/:$/, '');
      const target = targetOf(label);
      const last = fields.at(-1);
      const alone = row.filter(Boolean).length === 1;
      // An answer may stand below its label.
      const isAnswer =
        alone &&
        !cell.endsWith(':') &&
        last &&
        last.label !== label &&
        targetOf(last.label) &&
        (/^[☐☒☑•-]/.test(cell) || (!target && last.rows.length === 0 && !isOrganisationLabel(label)));
      const isInner =
        cell !== label &&
        !PROMPT.test(cell) &&
        /^(name|reference|introducedOn|notes)$/.test(target ?? '') &&
        /^(name|reference|introducedOn)$/.test(targetOf(last?.label ?? '') ?? '');
      if ((index <= column && !isAnswer) || isInner) {
        open(label);
        if (cell.length > label.length + 1) add(cell.slice(label.length + 1).trim());
        continue;
      }
      const [data = '', special, rest = ''] = cell.split(/^(Besondere Kategorien[^:\n]*):/m);
      if (data) add(data);
      if (special) open(special);
      if (rest) add(rest);
    }
  }
  return fields;
}

/** One box of the German form asks for the department, and for a person's name, phone and address. */
function split({ label, text }: { label: string; text: string }): { label: string; text: string }[] {
  const [first = '', ...more] = label.split('\n');
  if (targetOf(first) !== 'department' || targetOf(more[0] ?? '') !== 'owner') return [{ label: oneLine(label), text }];
  const [department = '', ...contact] = text.split('\n');
  return [
    { label: first, text: department },
    { label: more[0] ?? '', text: contact.join(', ') },
  ];
}

/** A sheet with a label and its answer on each row. A further name starts a further form. */
export function formsOf({ name, rows }: Sheet, column: number, nameLabel: string): Table {
  const forms: { at: number; answers: { label: string; text: string }[] }[] = [];
  const margins: string[][] = [];
  let seen = new Set<string>();
  let inOrganisation = false;
  for (const field of fieldsOf(rows, column)) {
    const text = answerOf(field);
    const target = targetOf(field.label);
    inOrganisation = isOrganisationLabel(field.label, inOrganisation);
    if (inOrganisation || (!text && !target) || !field.label) {
      margins.push([field.label, text]);
      continue;
    }
    if (!text) continue;
    const repeats = (target === 'name' || target === 'reference') && seen.has(folded(field.label));
    if (forms.length === 0 || repeats) {
      forms.push({ at: field.at, answers: [] });
      seen = new Set();
    }
    seen.add(folded(field.label));
    forms.at(-1)?.answers.push(...split({ label: field.label, text }));
  }
  const tables = forms.flatMap(({ at, answers }): [string, Table][] => {
    const targets = answers.map(({ label }) => targetOf(label));
    const isBlank = !targets.includes('name') && !targets.includes('purposes');
    if (isBlank) margins.push(...answers.map(({ label, text }) => [label, text]));
    const all = targets.includes('name') ? answers : [{ label: nameLabel, text: name }, ...answers];
    const row = {
      place: forms.length > 1 ? String(at + 1) : '',
      cells: all.map(({ text }) => text),
      part: 'form',
      example: isExample(name),
    };
    return isBlank
      ? []
      : [['', { headerRow: null, headings: all.map(({ label }) => label), proposed: [], rows: [row], margins: [] }]];
  });
  return { ...combined(tables), margins };
}
