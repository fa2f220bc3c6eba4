import type { SQL, SQLWrapper } from 'drizzle-orm';
import { and, isNull, not, sql } from 'drizzle-orm';
import { among } from '../dialect';
import type { Reader } from '../store';

export interface NameFilter {
  q?: string;
  namespace?: string;
  /** None is production. */
  environment?: string | null;
}

export function inEnvironment(column: SQLWrapper, environment: string | null | undefined): SQL {
  return environment ? sql`${column} = ${environment}` : isNull(column);
}

export function isVisible({ visibility: { hidden } }: Reader, ...namespaces: SQLWrapper[]): SQL | undefined {
  return and(...namespaces.map((column) => (hidden.length > 0 ? not(among(column, hidden)) : undefined)));
}
