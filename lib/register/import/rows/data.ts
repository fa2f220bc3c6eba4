import { pluck } from '@/lib/base/collections';
import { message } from '@/lib/language/translate';
import { asWritten } from '../../catalogues/starter-words';
import { answersNo, beginsWithNo, folded, saysNone, saysYes } from '../cells/answers';
import { citedIn, isCitationWord, tokensOf } from '../cells/citations';
import { itemsIn, linesIn } from '../cells/items';
import { specialCategoriesIn } from '../cells/special-categories';
import type { Cell, Row } from './row';

const answered = (cells: Cell[]): Cell[] => cells.filter(({ text }) => !saysNone(text) && !saysYes(text));

/** Without people or data there is no processing, so "none" is no answer here. */
export function readPeopleAndData(row: Row): void {
  const [people = [], data = []] = [answered(row.cells('subjects')), answered(row.cells('data'))];
  const subjects = people.flatMap(({ text }) => itemsIn(text, 'subject'));
  const categories = data.flatMap(({ text }) => itemsIn(text, 'data'));
  if (subjects.length > 0)
    row.say(
      'subjects',
      subjects.map((subject) => ({ subject })),
    );
  if (categories.length > 0)
    row.say(
      'data',
      categories.map((category) => ({ category, subjects })),
    );
  row.settle('carried', [...people, ...data]);
}

const SENSITIVE =
  /behinder|krank|diagnos|fingerabdr|fingerprint|disabilit|sick|führungszeugnis|vorstraf|criminal|casier|maladie/i;

export function readSpecialCategories(row: Row): void {
  const cell = row.text('specialCategories');
  const cited = (text: string, assumed: 6 | 9): string[] =>
    pluck(
      citedIn(text, assumed).filter(({ article }) => article === 9),
      'letter',
    );
  const own = cited(row.text('condition'), 9);
  const conditions = [...new Set([...own, ...cited(row.text('legalBasis'), 6), ...cited(cell, 6)])];
  const denied = saysNone(cell) || beginsWithNo(cell);
  const named = specialCategoriesIn(cell);
  const special =
    named.length > 0 || (conditions.length === 0 && !saysYes(cell)) ? named : specialCategoriesIn(row.text('data'));
  const sensitive = pluck(row.sections.data ?? [], 'category')
    .map(String)
    .filter((one) => specialCategoriesIn(one).length > 0 || SENSITIVE.test(one));
  if (special.length === 0 && sensitive.length > 0 && !row.text('criminalData'))
    row.doubt('specialCategories', message('doubt.sensitive', { text: sensitive.join('; ') }));
  if (special.length === 0) {
    if (!denied || /^\p{L}+ (?!besonder|special|sensib|art)\p{L}/iu.test(cell)) return;
    row.say('specialCategories', []);
    row.settle(saysNone(cell) ? 'carried' : 'noted', row.cells('specialCategories'));
    row.settle(
      'carried',
      row.cells('condition').filter(({ text }) => saysNone(text)),
    );
    return;
  }
  const saysMore =
    conditions.length > 1 || tokensOf(row.text('condition')).some((word) => !isCitationWord(word)) || own.length === 0;
  const detail = (saysMore && row.text('condition')) || null;
  const condition = conditions.length === 1 || special.length === 1 ? (conditions[0] ?? null) : null;
  if (conditions.length > 1 || denied) row.doubt('specialCategories', message('doubt.conditions'));
  row.say(
    'specialCategories',
    special.map((one) => ({ special: one, condition, detail })),
  );
  row.settle('carried', row.cells('condition'));
  const isBare = (item: string): boolean => specialCategoriesIn(item).length > 0 && !/[\s(]/.test(item);
  const items = itemsIn(cell, 'data').filter((item) => !saysYes(item));
  if (items.every((item) => specialCategoriesIn(item).length > 0))
    row.settle(items.every(isBare) ? 'carried' : 'noted', row.cells('specialCategories'));
}

export function readCriminalData(row: Row): void {
  for (const cell of row.cells('criminalData').filter(({ text }) => !saysYes(text))) {
    const none = answersNo(cell.text);
    if (!none && beginsWithNo(cell.text)) continue;
    row.say('criminalData', none ? [] : linesIn(cell.text).map(({ text }) => ({ description: text })));
    row.settle(none && !saysNone(cell.text) ? 'noted' : 'carried', [cell]);
  }
}

/** "No retention period" is an open question rather than an answer. */
export function readRetention(row: Row): void {
  const [only, other] = row.sections.data ?? [];
  const category = (!other && only?.category) || null;
  for (const cell of answered(row.cells('retention'))) {
    const unit = /years|jahre|months|monate|days|tage/.exec(folded(cell.heading))?.[0];
    const periods =
      unit && /^\d+([.,]0)?$/.test(cell.text)
        ? [`${Number.parseInt(cell.text, 10)} ${unit}`]
        : pluck(linesIn(cell.text), 'text');
    if (periods.some((period) => /^[\d.,]+$/.test(period)))
      row.doubt('retention', message('doubt.noUnit', { text: cell.text }));
    row.say(
      'retention',
      periods.map((period) => ({ period: asWritten('retention', period), category })),
    );
    row.settle('carried', [cell]);
  }
}

export function readMeasuresAndSystems(row: Row): void {
  for (const [section, kind] of [
    ['measures', 'measure'],
    ['systems', 'system'],
  ] as const)
    for (const cell of row.cells(section).filter(({ text }) => !saysYes(text))) {
      row.say(section, saysNone(cell.text) ? [] : itemsIn(cell.text, kind).map((item) => ({ [kind]: item })));
      row.settle('carried', [cell]);
    }
}
