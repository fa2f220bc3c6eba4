export const UNREACHABLE = 'DATABASE_UNREACHABLE';

/** PostgreSQL's: a lost connection, no resources, a shutdown, I/O, a lock or a session that timed out, and a standby. */
const STORAGE_FAULT = new RegExp(
  `^(SQLITE_(FULL|IOERR|BUSY|CANTOPEN|NOMEM)|${UNREACHABLE}|08|53|57|58|55P03|25P03|25006)`,
);

/** The disk is full or failing, or the database is out of reach: no fault of the data, and worth a retry. */
export function isStorageFault(error: unknown): boolean {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  return STORAGE_FAULT.test(String(code)) || (cause !== undefined && isStorageFault(cause));
}

/** The database's own error. Drizzle's wrapper quotes the parameters, which may be personal data. */
export function withoutQuery(error: unknown): unknown {
  return error instanceof Error && 'params' in error ? error.cause : error;
}
