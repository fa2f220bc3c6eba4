import { isUtf8 } from 'node:buffer';

/** Finds one text whatever its case, its Unicode form, and the URL, JSON or XML escapes around it. */
export interface TextMatcher {
  /** The same for every spelling of the text. */
  key: string;
  holds(text: string): boolean;
  /** Where it stands, from left to right. */
  spans(text: string): Generator<[start: number, end: number]>;
}

const ESCAPE = /(?:%[\da-fA-F]{2})+|\\u[\da-fA-F]{4}|\\["\\/nrt]|&(?:amp|lt|gt|quot|apos);/g;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };

/** A URL in JSON in JSON has three. */
const DEEPEST = 4;

function unescaped(sequence: string): string {
  if (sequence.startsWith('\\')) return JSON.parse(`"${sequence}"`);
  const bytes = Buffer.from(sequence.replaceAll('%', ''), 'hex');
  return ENTITIES[sequence] ?? bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
}

/** Upper case makes ß and SS one. In a URL's query, a plus is a space. */
const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .toUpperCase()
    .replace(/[\s+]+/g, ' ');

/** The text folded, as it is and with each layer of escapes undone: `C:\notes` may or may not hold a line break. */
function* readings(text: string): Generator<string> {
  for (let layer = text, depth = 0; depth <= DEEPEST; depth++) {
    yield fold(layer);
    const next = layer.replace(ESCAPE, unescaped);
    if (next === layer) return;
    layer = next;
  }
}

/** The least length up to `most` that is enough, in time that goes by the answer. */
function leastLength(most: number, isEnough: (length: number) => boolean): number | undefined {
  let low = 0;
  let high = Math.min(16, most);
  for (; !isEnough(high); high = Math.min(2 * high, most)) {
    if (high === most) return undefined;
    low = high;
  }
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (isEnough(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** As a name stands in a job's or a file's: with UE for Ü, and another sign or none between its words. */
function asIdentifiers(folded: string): string[] {
  return [folded, folded.replace(/(?<=[AOU])\u0308/g, 'E')].flatMap((form) =>
    [' ', '_', '-', '.', ''].map((sign) => form.replaceAll(' ', sign)),
  );
}

export function textMatcher(wanted: string): TextMatcher {
  const read = [...readings(wanted)];
  const spellings = [...new Set(read.flatMap(asIdentifiers))].filter(Boolean);
  const holds = (text: string): boolean => {
    for (const reading of readings(text)) if (spellings.some((one) => reading.includes(one))) return true;
    return false;
  };
  return {
    key: read.at(-1) ?? '',
    holds,
    *spans(text) {
      for (let from = 0; from < text.length; ) {
        const through = leastLength(text.length - from, (length) => holds(text.slice(from, from + length)));
        if (through === undefined) return;
        const end = from + through;
        const start = end - (leastLength(through, (length) => holds(text.slice(end - length, end))) ?? through);
        from = end + (/^\p{M}*/u.exec(text.slice(end, end + 8))?.[0].length ?? 0);
        yield [start, from];
      }
    },
  };
}
