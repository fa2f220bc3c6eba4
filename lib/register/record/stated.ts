import type { Statement } from './documents';
import type { Origin } from './origin';
import { type Entry, entriesOf, entryKey, type Section, type SingleField } from './record';

/** An entry, and where it came from. */
export interface Stated {
  entry: Entry;
  origin: Origin | null;
}

type Sourced = Pick<Statement, 'record' | 'origins'>;

/** Two transfers to one country share an entry's key, and each has its own origin. */
function originKeys(section: Section, entries: Entry[]): string[] {
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const key = entryKey(section, entry);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > 1 ? `${key}#${count}` : key;
  });
}

/** No event supplies these. Release 0.1.0 kept an entry's origin when somebody filled them in. */
const ONLY_TYPED = ['basisDetail', 'condition', 'detail', 'trigger', 'reason'];

function readOrigin(entry: Entry, origin: Origin | undefined): Origin | null {
  if (!origin || origin.kind === 'declared') return origin ?? null;
  const amended = ONLY_TYPED.some((field) => entry[field]) || (origin.kind === 'evidenced' && entry.mechanism);
  return amended ? { ...origin, amended: true } : origin;
}

export function statedIn({ record, origins }: Sourced, section: Section): Stated[] {
  const entries = entriesOf(record, section);
  const keys = originKeys(section, entries);
  return entries.map((entry, index) => ({
    entry,
    origin: readOrigin(entry, origins[keys[index] ?? ''] ?? origins[entryKey(section, entry)]),
  }));
}

/** Whether a person had a hand in it, so that the evidence could not bring it back. */
export function isTyped({ origin }: Stated): boolean {
  return !origin || origin.kind === 'declared' || origin.amended === true;
}

/** The statement with these entries in a section. With no entries it says "none" if `none` says who said so, and else nothing. */
export function withStated<S extends Sourced>(
  statement: S,
  section: Section,
  stated: Stated[],
  none: Origin | null = null,
): S {
  const entries = stated.map(({ entry }) => entry);
  const others = Object.entries(statement.origins).filter(([key]) => key.split('/')[0] !== section);
  const own = originKeys(section, entries).map((key, index) => [key, stated[index]?.origin]);
  const origins = [...others, ...(entries.length > 0 ? own : [[section, none]])].filter(([, origin]) => origin);
  return {
    ...statement,
    record: { ...statement.record, [section]: entries.length > 0 || none ? entries : null },
    origins: Object.fromEntries(origins),
  };
}

/** Who said that a section has no entries. */
export function noneIn({ record, origins }: Sourced, section: Section): Origin | null {
  return (record[section]?.length === 0 && origins[section]) || null;
}

export function withValue<S extends Sourced>(
  statement: S,
  field: SingleField,
  value: string | null,
  origin: Origin | undefined,
): S {
  const { [field]: _, ...origins } = statement.origins;
  return {
    ...statement,
    record: { ...statement.record, [field]: value },
    origins: origin && value !== null ? { ...origins, [field]: origin } : origins,
  };
}
