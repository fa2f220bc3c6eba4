import type { SQL, SQLWrapper } from 'drizzle-orm';
import { and, isNull, sql } from 'drizzle-orm';
import { among } from '../dialect';

export interface NameFilter {
  q?: string;
  namespace?: string;
  /** None is production. */
  environment?: string | null;
  /** Namespaces to leave out. */
  hidden?: string[];
}

export function inEnvironment(column: SQLWrapper, environment: string | null | undefined): SQL {
  return environment ? sql`${column} = ${environment}` : isNull(column);
}

export function within(
  table: { environment: SQLWrapper; namespace: SQLWrapper },
  { environment, hidden }: NameFilter,
): SQL | undefined {
  return and(
    inEnvironment(table.environment, environment),
    hidden?.length ? sql`not ${among(table.namespace, hidden)}` : undefined,
  );
}
