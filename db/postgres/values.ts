import pg from 'pg';

// PostgreSQL's text cannot hold NUL. It is written as U+FFFF and "0", and U+FFFF itself is doubled.
const escaped = (text: string): string =>
  text.includes('\0') || text.includes('\uffff')
    ? text.replaceAll('\uffff', '\uffff\uffff').replaceAll('\0', '\uffff0')
    : text;
const unescaped = (text: string): string =>
  text.includes('\uffff') ? text.replace(/\uffff[\uffff0]/g, (pair) => (pair[1] === '0' ? '\0' : '\uffff')) : text;

/** Every number in the schema is whole, and a bound may be infinite. */
export function toPostgres(value: unknown): unknown {
  if (typeof value === 'string') return escaped(value);
  if (Array.isArray(value)) return value.map(toPostgres);
  if (typeof value !== 'number') return value;
  return Math.round(Math.max(Number.MIN_SAFE_INTEGER, Math.min(value, Number.MAX_SAFE_INTEGER)));
}

const { INT8, NUMERIC, TEXT } = pg.types.builtins;

export const fromPostgres = new pg.TypeOverrides();
fromPostgres.setTypeParser(INT8, Number);
fromPostgres.setTypeParser(NUMERIC, Number);
fromPostgres.setTypeParser(TEXT, unescaped);
