import { z } from 'zod';
import { DAY_MS, isoDate } from '@/lib/base/time';
import { folded } from './columns';

const MONTHS = [
  'jan',
  'fe[bv]',
  'm(ar|ae|rz)',
  'a[pv]r',
  'ma[iy]',
  'ju(n|in)',
  'ju(l|il)',
  'a(ug|ou)',
  'sep',
  'o[ck]t',
  'nov',
  'de[cz]',
];
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);

type Parts = [year: number, month: number, day: number];

function partsOf(text: string): Parts | null {
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const [first = 0, second = 0, third = 0] = numbers;
  if (/^\d{4}([-./])\d\d?\1\d\d?$/.test(text)) return [first, second, third];
  if (/^\d\d?\. ?\d\d?\. ?\d{4}$/.test(text)) return [third, second, first];
  if (/^\d\d?([-/])\d\d?\1\d{4}$/.test(text)) {
    if (first > 12 || first === second) return [third, second, first];
    return second > 12 ? [third, first, second] : null;
  }
  const month = MONTHS.findIndex((name) => new RegExp(`^\\d*${name}[a-z]{0,7}\\d+$`).test(folded(text))) + 1;
  return month > 0 && numbers.length === 2 ? [second, month, first] : null;
}

/** Null unless the cell can mean one day only: 03/04/2026 could be March or April. */
export function dateIn(cell: string): string | null {
  // A date that lost its format is a count of days.
  if (/^[2-6]\d{4}$/.test(cell)) return isoDate(SERIAL_EPOCH + Number(cell) * DAY_MS);
  const parts = partsOf(cell.normalize('NFKC').replace(/[T ]00:00(:00)?Z?$/, ''));
  return z.iso.date().safeParse(parts?.map((part) => String(part).padStart(2, '0')).join('-')).data ?? null;
}
