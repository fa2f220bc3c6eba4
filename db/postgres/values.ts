import pg from 'pg';
import type { PostgresType } from './types';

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

const { BYTEA, INT8, NUMERIC, TEXT } = pg.types.builtins;

export const fromPostgres = new pg.TypeOverrides();
fromPostgres.setTypeParser(INT8, Number);
fromPostgres.setTypeParser(NUMERIC, Number);
fromPostgres.setTypeParser(TEXT, unescaped);

const ELEMENT_TYPES = { bigint: INT8, text: TEXT, bytea: BYTEA };
/** Dimensions, whether there are nulls, the elements' type, their number and the first index, in 32 bits each. */
const ARRAY_HEAD = 20;

/** An array in the format of `array_recv`. As text, each element would be escaped here and unescaped there. */
export function binaryArray(type: PostgresType, given: unknown[]): Buffer {
  const values = given.map(toPostgres) as (number | string | Uint8Array | null)[];
  const lengths = values.map((value) =>
    value === null ? -1 : typeof value === 'number' ? 8 : Buffer.byteLength(value),
  );
  const array = Buffer.allocUnsafe(lengths.reduce((size, length) => size + 4 + Math.max(length, 0), ARRAY_HEAD));
  let at = 0;
  for (const word of [1, Number(lengths.includes(-1)), ELEMENT_TYPES[type], values.length, 1])
    at = array.writeInt32BE(word, at);
  values.forEach((value, index) => {
    const length = lengths[index] ?? -1;
    at = array.writeInt32BE(length, at);
    if (typeof value === 'number') array.writeBigInt64BE(BigInt(value), at);
    else if (typeof value === 'string') array.write(value, at);
    else if (value) array.set(value, at);
    at += Math.max(length, 0);
  });
  return array;
}
