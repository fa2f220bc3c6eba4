import type { Visibility } from '@/db/visibility';
import { groupBy, pluck } from '@/lib/base/collections';
import { MASK } from '@/lib/openlineage/mask-sql';
import { fullName, type Name } from '@/lib/openlineage/naming';
import { nameKey } from './identity';
import { redactedId } from './visibility';

export interface HiddenNames {
  hides: Visibility['hides'];
  /** The known ones. */
  hidden: string[];
  /** Every name of a hidden job or dataset, also one in a namespace that is not hidden. */
  names: Name[];
  /** Those of their bare names that nothing visible shares. */
  words: string[];
}

export interface Redactor {
  /** A value of the same shape that names nothing hidden. */
  redact<T>(value: T): T;
  /** The hidden namespaces, and the names under them, that a value holds. */
  mentions(value: unknown): string[];
}

const ADDRESS =
  /(?<![\w+.:-])([a-z][\w+.:-]{0,40}:\/\/[^\s/"'<>]{0,300}?)(?:\/[^\s"'<>]*?)?(?=[,.;:)]*(?:[\s"'<>]|$))/gi;
/** A namespace without a scheme, a slash and a name. */
const BARE_ADDRESS = /(?<!\S)([^\s/]{1,300})\/(?!\/)\S+/g;
const WORD_START = /(?<![\p{L}\p{N}_])\S/gu;
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const PREFIX = 3;

/** A name such as `orders` is also a word, and may be a purpose or a status by chance. */
const isPlainWord = (text: string): boolean => /^\p{L}*$/u.test(text);

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** Masks these words wherever they stand whole, whatever their case, in time that does not grow with their number. */
function wordMasker(words: string[]): (text: string) => string {
  const all = new Set(words.map((word) => word.toLowerCase()));
  const lengths = new Map<string, number[]>();
  for (const [prefix, own] of groupBy(all, (word) => word.slice(0, PREFIX)))
    lengths.set(
      prefix,
      [...new Set(own.map(({ length }) => length))].sort((a, b) => b - a),
    );
  return (text) => {
    let shown = '';
    let at = 0;
    for (const { index } of all.size > 0 ? text.matchAll(WORD_START) : []) {
      const part = (length: number): string => text.slice(index, index + length).toLowerCase();
      const isWhole = (length: number): boolean =>
        all.has(part(length)) && !/[\p{L}\p{N}_]/u.test(text.charAt(index + length));
      const length = index >= at && lengths.get(part(PREFIX))?.find(isWhole);
      if (!length) continue;
      shown += text.slice(at, index) + MASK;
      at = index + length;
    }
    return shown + text.slice(at);
  };
}

/** Keeps the shape that the types promise, and nothing that was written. */
function blank(value: unknown): unknown {
  if (typeof value === 'string') return TIME.test(value) ? value : '';
  if (Array.isArray(value)) return [];
  return isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, one]) => [key, blank(one)])) : value;
}

/** It goes by what a value holds, and not by the field that it stands in, so a new field needs no thought. */
export function redactorOf({ hides, hidden, names, words }: HiddenNames): Redactor {
  const keys = new Set(names.map((name) => nameKey({ ...name, environment: null })));
  const maskNames = wordMasker([...names.map(fullName), ...words.filter((word) => !isPlainWord(word))]);
  const hostOf = (namespace: string): string => /:\/\/([^:/]+)/.exec(namespace)?.[1] ?? '';
  const namespaces = [...new Set(pluck(names, 'namespace'))].filter(hides);
  const maskNamespaces = wordMasker(namespaces.filter((one) => !isPlainWord(one)));
  // In a visible address, the same host is another service.
  const hosts = new Set(namespaces.map(hostOf).filter((one) => !isPlainWord(one)));
  const maskHosts = (text: string): string =>
    hosts.size > 0 && text.includes(' ')
      ? text.replace(/[^\s,;()"']+/g, (word) =>
          hosts.has(word.toLowerCase().replace(/(:\d+)?[.:]?$/, '')) ? MASK : word,
        )
      : text;
  const known = new Set(hidden);
  const isHiddenName = (part: Record<string, unknown>): part is Name =>
    typeof part.namespace === 'string' &&
    (hides(part.namespace) || keys.has(nameKey({ namespace: part.namespace, name: String(part.name) })));

  const maskText = (text: string, met: Name[]): string => {
    const maskIf = (fits: Visibility['hides']) => (whole: string, namespace: string) =>
      fits(namespace) && met.push({ namespace, name: whole.slice(namespace.length + 1) }) ? MASK : whole;
    if (known.has(text)) return maskIf(hides)(text, text);
    const addressed = maskHosts(maskNames(text)).replace(ADDRESS, maskIf(hides));
    return maskNamespaces(
      addressed.replace(
        BARE_ADDRESS,
        maskIf((one) => known.has(one)),
      ),
    );
  };

  /** `met` collects the hidden names, for the sentences beside them. */
  const walk = (part: unknown, met: Name[]): unknown => {
    if (typeof part === 'string') return maskText(part, met);
    if (typeof part === 'function') return (...given: unknown[]) => walk(part(...given), []);
    if (Array.isArray(part)) return part.map((one) => walk(one, met));
    if (part instanceof Map) return new Map(walk([...part], met) as [unknown, unknown][]);
    if (part instanceof Set) return new Set(walk([...part], met) as unknown[]);
    if (!isRecord(part)) return part;
    if (isHiddenName(part)) {
      met.push(part);
      return { ...(blank(part) as object), id: redactedId(part), hidden: true };
    }
    const before = met.length;
    const entries = Object.entries(part).map((entry) => walk(entry, met) as [string, unknown]);
    if (met.length === before) return Object.fromEntries(entries);
    const maskBeside = wordMasker(met.slice(before).flatMap(({ namespace, name }) => [namespace, name ?? '']));
    const inSentences = (one: unknown): unknown =>
      typeof one === 'string' && one.includes(' ') ? maskBeside(one) : Array.isArray(one) ? one.map(inSentences) : one;
    return Object.fromEntries(entries.map(([key, one]) => [key, inSentences(one)]));
  };

  return {
    redact: (value) => walk(value, []) as typeof value,
    mentions(value) {
      const met: Name[] = [];
      walk(value, met);
      return met.map(nameKey);
    },
  };
}
