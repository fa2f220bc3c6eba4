import { distance } from 'fastest-levenshtein';
import { schemeOf } from './naming';

/** The standard's own namespaces that are a bare word. */
const BARE_NAMESPACES = new Set(['bigquery', 'file', 'pubsub', 'dbfs', 'unity-catalog']);
const LONGEST_COMPARED = 300;

export function lacksScheme(namespace: string): boolean {
  return schemeOf(namespace) === null && !BARE_NAMESPACES.has(namespace);
}

/** What is left of a name without case, quotes and punctuation. */
export function likeness(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

function hostOf(namespace: string): string {
  return likeness(namespace.replace(/^[a-z][a-z0-9+.-]*:\/\//i, '').replace(/:\d+$/, ''));
}

/** `db` may be `db.example.com`. */
function isShortFor(short: string, long: string): boolean {
  const [, host, port] = /^(\w+:\/\/[\w-]+)(:\d+)$/.exec(short) ?? [];
  return host !== undefined && long.startsWith(`${host}.`) && long.endsWith(String(port));
}

/** Whether two different namespaces are probably two spellings of one system. */
export function nearlyMatches(a: string, b: string): boolean {
  if (a === b || Math.max(a.length, b.length) > LONGEST_COMPARED) return false;
  const schemeA = schemeOf(a);
  const schemeB = schemeOf(b);
  // Two different services may well run on one host.
  if (schemeA && schemeB && distance(schemeA, schemeB) > (Math.min(schemeA.length, schemeB.length) > 3 ? 2 : 0))
    return false;
  const hostA = hostOf(a);
  const hostB = hostOf(b);
  if (hostA === hostB) return hostA !== '';
  if (isShortFor(a, b) || isShortFor(b, a)) return true;
  // kafka-1 and kafka-2 are two machines, not a typing error.
  if (hostA.replace(/\d/g, '') === hostB.replace(/\d/g, '')) return false;
  const length = Math.min(hostA.length, hostB.length);
  return length >= 4 && distance(hostA, hostB) <= (length >= 10 ? 2 : 1);
}
