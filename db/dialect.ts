import { type SQL, type SQLWrapper, sql } from 'drizzle-orm';

// Queries keep to SQL that both engines take, but for these. PostgreSQL's schema defines the functions.

/** PostgreSQL's connection reads this as `= any(?)`. */
export const AMONG = 'in (select value from json_each(?))';

/** Membership in a list of any length, as one parameter, so that the statement is prepared once. */
export function among(column: SQLWrapper, values: Iterable<string | number>): SQL {
  return sql`${column} in (select value from json_each(${JSON.stringify([...values])}))`;
}

/** The same as SQL text. Its parameter is the list as JSON. */
export function amongParameter(column: string): string {
  return `"${column}" ${AMONG}`;
}

const lowerAscii = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** `among`, ignoring the case of ASCII letters. */
export function amongInAnyCase(column: SQLWrapper, values: Iterable<string>): SQL {
  return among(sql`lower(${column})`, Array.from(values, lowerAscii));
}

/** Whether `column` holds `text` literally, ignoring the case of ASCII letters. */
export function contains(column: SQLWrapper, text: string): SQL {
  return sql`instr(lower(${column}), ${lowerAscii(text)}) > 0`;
}

export function holdsBytes(column: SQLWrapper, bytes: Buffer): SQL {
  return sql`instr(${column}, ${bytes}) > 0`;
}

export function zerosLike(column: SQLWrapper): SQL {
  return sql`zeroblob(length(${column}))`;
}
