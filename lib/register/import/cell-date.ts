import { DateTime } from 'luxon';

const SERIAL_EPOCH = DateTime.utc(1899, 12, 30);
const NUMERIC = ['yyyy-M-d', 'yyyy/M/d', 'yyyy.M.d', 'd.M.yyyy', 'd/M/yyyy', 'M/d/yyyy', 'd-M-yyyy', 'M-d-yyyy'];
const WORDED = ['MMM', 'LLL', 'MMMM'].flatMap((month) => [`d ${month} yyyy`, `${month} d yyyy`]);
const LOCALES = ['en-US', 'en-GB', 'de', 'fr'];

/** Null unless the cell can mean one day only: 03/04/2026 could be March or April. */
export function dateIn(cell: string): string | null {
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
    : NUMERIC.map((format) => DateTime.fromFormat(text.replaceAll('. ', '.'), format, { zone: 'utc' }));
  const [day = null, other] = new Set(readings.flatMap((reading) => reading.toISODate() ?? []));
  return other ? null : day;
}
