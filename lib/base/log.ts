function write(level: 'info' | 'warn' | 'error', fields: object): void {
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, ...fields })}\n`);
}

/** Reports a fault of ours on stderr. A failed query's parameters may hold personal data, so its cause is logged instead. */
export function logFault(doing: string, error: unknown): void {
  const fault = error instanceof Error && 'query' in error ? error.cause : error;
  write('error', { doing, detail: fault instanceof Error ? fault.stack : String(fault) });
}

export function logEvent(
  event: 'upgrading' | 'started' | 'stopping' | 'signed-in' | 'signed-out',
  fields: object = {},
): void {
  write('info', { event, ...fields });
}

/** `who` is an id and `what` a route or a permission: never an address as typed, a query or a body, which may hold secrets. */
export function logDenial(fields: {
  what: string;
  cause: string;
  who?: string;
  detail?: string;
  from?: string | null;
}): void {
  write('warn', { event: 'denied', ...fields, from: fields.from?.slice(0, 200) });
}
