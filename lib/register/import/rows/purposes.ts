import { message } from '@/lib/language/translate';
import type { Entry } from '../../record/record';
import { folded, saysNone } from '../cells/answers';
import { type Line, linesIn } from '../cells/items';
import { basesIn } from '../cells/legal-bases';
import type { Row } from './row';

/** For each purpose, the words on its basis. Null where the cell does not say which goes with which. */
function paired(purposes: Line[], cell: string): string[] | null {
  const lines = linesIn(cell, '\n•');
  const belongs = [
    (line: Line, { number }: Line) => number !== undefined && line.number === number,
    ({ text }: Line, purpose: Line) => {
      const label = folded(text.includes(':') ? (text.split(':')[0] ?? '') : '');
      return label.length > 3 && folded(purpose.text).includes(label);
    },
  ].find((fits) => lines.every((line) => purposes.some((purpose) => fits(line, purpose))));
  if (belongs)
    return purposes.map((purpose) => lines.flatMap((line) => (belongs(line, purpose) ? line.text : [])).join('; '));
  const even = [lines, linesIn(cell)].find((parts) => parts.length === purposes.length);
  const isGloss = even !== lines && even?.some(({ text }) => basesIn(text).bases.length === 0);
  return even && !isGloss ? even.map(({ text }) => text) : null;
}

const MOST_PAIRED = 100;

export function readPurposes(row: Row): void {
  const cell = row.text('purposes');
  const basisCell = row.text('legalBasis');
  let purposes = saysNone(cell) ? [] : linesIn(cell);
  if (purposes.length === 0) {
    if (basisCell) row.doubt('legalBasis', message('doubt.basisWithoutPurpose'));
    return;
  }
  const byLine = linesIn(cell, '\n•');
  const pairable = purposes.length > 1 && purposes.length <= MOST_PAIRED && basisCell !== '';
  let texts = pairable ? paired(purposes, basisCell) : null;
  if (pairable && !texts && byLine.length > 1) {
    texts = paired(byLine, basisCell);
    if (texts) purposes = byLine;
  }
  const whole = basesIn(basisCell);
  if (!texts && purposes.length > 1 && whole.bases.length > 1) {
    // Which basis goes with which purpose is not for us to guess, so they stay together as the file has them.
    purposes = [{ text: purposes.map(({ text }) => text).join('; ') }];
    row.doubt('legalBasis', message('doubt.basesUnpaired'));
  }
  const entries = purposes.flatMap(({ text: purpose }, at): Entry[] => {
    const own = texts?.[at] ?? basisCell;
    const { bases, doubtful, saysMore } = texts ? basesIn(own) : whole;
    if (doubtful) row.doubt('legalBasis', message('doubt.basisUnsure', { text: own }));
    else if (own && bases.length === 0) row.doubt('legalBasis', message('doubt.noBasis', { text: own }));
    const basisDetail = [saysMore && own, row.text('basisDetail')].filter(Boolean).join('\n') || null;
    // A form may ask for the basis in the purpose's own box.
    const inline = basisCell ? [] : basesIn(/\bArt.*/is.exec(purpose)?.[0] ?? '').bases;
    const [first = null, ...further] = [...bases, ...inline];
    return [first, ...further].map((legalBasis) => ({ purpose, legalBasis, basisDetail }));
  });
  row.say('purposes', entries);
  row.settle('carried', row.cells('purposes', 'legalBasis', 'basisDetail'));
}
