import { DateTime } from 'luxon';

const SERIAL_EPOCH = DateTime.utc(1899, 12, 30);
const PLAIN = ['yyyy-M-d', 'yyyy/M/d', 'yyyy.M.d', 'd.M.yyyy'];
const ORDERED = { day: ['d/M/yyyy', 'd-M-yyyy'], month: ['M/d/yyyy', 'M-d-yyyy'] };
const WORDED = ['MMM', 'LLL', 'MMMM'].flatMap((month) => [`d ${month} yyyy`, `${month} d yyyy`]);
const LOCALES = ['en-US', 'en-GB', 'de', 'fr'];

/** What comes first in a date such as 03/04/2026. */
export type DateOrder = keyof typeof ORDERED;

/** Null unless the cell can mean one day only: 03/04/2026 could be March or April. */
export function dateIn(cell: string, order?: DateOrder): string | null {
  if (cell.length > 40 || !/\d{4}/.test(cell)) return null;
  // A date that lost its format is a count of days.
  if (/^[2-6]\d{4}$/.test(cell)) return SERIAL_EPOCH.plus({ days: Number(cell) }).toISODate();
  // Mrz is German Excel's March.
  const text = cell
    .normalize('NFKC')
    .replace(/Mrz|Maerz/i, 'März')
    .replace(/[T ]00:00(:00)?Z?$/, '');
  const words =
    text
      .replace(/(?<=\d)(st|nd|rd|th|er)\b/, '')
      .match(/\d+|\p{L}+/gu)
      ?.join(' ') ?? '';
  const readings = /\p{L}/u.test(text)
    ? LOCALES.flatMap((locale) => WORDED.map((format) => DateTime.fromFormat(words, format, { locale, zone: 'utc' })))
    : [...PLAIN, ...(order ? ORDERED[order] : Object.values(ORDERED).flat())].map((format) =>
        DateTime.fromFormat(text.replaceAll('. ', '.'), format, { zone: 'utc' }),
      );
  const [day = null, other] = new Set(readings.flatMap((reading) => reading.toISODate() ?? []));
  return other ? null : day;
}

/** The order that some of a file's dates prove, and none contradicts. */
export function orderIn(cells: string[]): DateOrder | undefined {
  const parts = cells.map((cell) => /^(\d\d?)[/-](\d\d?)[/-]\d{4}$/.exec(cell));
  const [day, month] = [1, 2].map((at) => parts.some((part) => Number(part?.[at]) > 12));
  return day === month ? undefined : day ? 'day' : 'month';
}

/** The one date amid other words. */
export function dateAmid(text: string, order?: DateOrder): string | null {
  const [only, other] = text.match(/\b\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\b|\b\d\d?\.? \p{L}{3,9}\.? \d{4}\b/gu) ?? [];
  return other ? null : dateIn(only ?? text, order);
}
