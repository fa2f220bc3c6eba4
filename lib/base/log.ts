/** Reports a fault of ours on stderr. A failed query's parameters may hold personal data, so its cause is logged instead. */
export function logFault(doing: string, error: unknown): void {
  const fault = error instanceof Error && 'query' in error ? error.cause : error;
  const detail = fault instanceof Error ? fault.stack : String(fault);
  process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level: 'error', doing, detail })}\n`);
}
