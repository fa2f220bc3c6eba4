import { type Placeholder, SQL, type SQLWrapper, sql } from 'drizzle-orm';

// Queries keep to SQL that both engines take. These are the few things that each says in its own way.

/** It reads as SQLite's, and `db/postgres/driver.ts` takes the other. */
export type PerEngine = SQL & { postgres: SQL };

export function perEngine<T>({ sqlite, postgres }: { sqlite: SQL; postgres: SQL }): SQL<T> {
  return sql<T>`${Object.assign(new SQL([sqlite]), { postgres }) satisfies PerEngine}`;
}

const AS_JSON = { mapToDriverValue: (list: unknown): string => JSON.stringify(list) };

/** Membership in a list of any length, as one parameter, so that the statement is prepared once. */
export function among(column: SQLWrapper, values: Iterable<string | number> | Placeholder): SQL {
  const list = Symbol.iterator in values ? [...values] : values;
  return perEngine({
    sqlite: sql`${column} in (select value from json_each(${sql.param(list, AS_JSON)}))`,
    postgres: sql`${column} = any(${sql.param(list)})`,
  });
}

/** Joins on a correlated subquery. Given `in`, PostgreSQL would read the whole of the column's table. */
export function amongRowsOf(column: SQLWrapper, subquery: SQLWrapper): SQL {
  return perEngine({ sqlite: sql`${column} in ${subquery}`, postgres: sql`${column} = any(array${subquery})` });
}

/** As SQL's `lower`. */
export const lowerAscii = (text: string): string => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

export function holds(whole: SQLWrapper, part: string | Buffer): SQL {
  return perEngine({ sqlite: sql`instr(${whole}, ${part}) > 0`, postgres: sql`position(${part} in ${whole}) > 0` });
}

/** Each nests the SQL one level deeper. */
const FOLDED_LETTERS = 40;

/** Whether `column` holds `text` literally, in any case. `lower` knows only ASCII, so the text's other letters are replaced. */
export function contains(column: SQLWrapper, text: string): SQL {
  let [whole, part] = [sql`lower(${column})`, lowerAscii(text)];
  for (const small of [...new Set(text.toLowerCase().match(/[^\0-~]/gu))].slice(0, FOLDED_LETTERS)) {
    const capital = small.toUpperCase();
    if (capital === small || /[A-Z]/.test(capital)) continue;
    whole = sql`replace(${whole}, ${capital}, ${small})`;
    part = part.replaceAll(capital, small);
  }
  return holds(whole, part);
}

export function zerosLike(column: SQLWrapper): SQL {
  return perEngine({
    sqlite: sql`zeroblob(length(${column}))`,
    postgres: sql`decode(repeat('00', length(${column})), 'hex')`,
  });
}
