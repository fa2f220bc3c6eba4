import type { Refusal } from '@/lib/auth/refusal';

const text = (value: unknown): string[] => (typeof value === 'string' && value ? [value] : []);

/** Auth.js and its client wrap an error several times, and the provider's own words lie at the bottom. */
function wordsOf(error: unknown, depth = 0): string[] {
  if (typeof error !== 'object' || error === null || depth > 5) return [];
  if (error instanceof Response) return [`status ${error.status}`];
  const parts = error as Record<string, unknown>;
  // A failed query's message holds its parameters.
  if ('query' in parts) return wordsOf(parts.cause, depth + 1);
  return [
    ...text(parts.message).map((message) => message.replace(/(\. )?Read more at \S+$/, '')),
    ...[parts.error, parts.error_description].flatMap(text),
    ...[parts.err, parts.cause, parts.parameters, parts[0]].flatMap((inner) => wordsOf(inner, depth + 1)),
  ];
}

/**
 * What an error of Auth.js means for the person, and what the operator needs of it. `reply` is the query that the provider
 * sent the person back with, whose `error` Auth.js drops.
 */
export function refusalOf(error: Error, reply: Record<string, string> = {}): Refusal {
  const type = 'type' in error ? error.type : undefined;
  const words = type === 'OAuthCallbackError' ? [reply.error, reply.error_description] : wordsOf(error);
  // The provider may name the person, and the log must not.
  const detail = [...new Set(words)]
    .filter(Boolean)
    .join(': ')
    .slice(0, 1000)
    .replace(/\S+@\S+/g, '…');
  if (type === 'OAuthCallbackError') return { cause: reply.error === 'access_denied' ? 'declined' : 'failed', detail };
  const isInterrupted = type === 'InvalidCheck' || type === 'MissingCSRF' || detail.includes('"state"');
  return { cause: isInterrupted ? 'interrupted' : 'failed', detail };
}
