import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';

export type PostgresType = 'text' | 'bigint' | 'bytea';

/** JSON is text and a boolean is a number, so that a row reads the same on both engines. */
const TYPES: Record<string, PostgresType> = { text: 'text', integer: 'bigint', blob: 'bytea' };

export function postgresType(column: SQLiteColumn): PostgresType {
  const type = TYPES[column.getSQLType()];
  if (!type)
    throw new Error(`${column.name} has a type that is not carried over to PostgreSQL: ${column.getSQLType()}`);
  return type;
}
