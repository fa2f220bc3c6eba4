import { BYTE } from './json';

export const isSpace = (byte: number | undefined): boolean => byte === 32 || byte === 10 || byte === 13 || byte === 9;

/** Finds where the JSON value at `start` ends, without parsing it. It checks only enough to notice a value that was cut off. */
export function scanValue(bytes: Buffer, start: number): number | 'broken' | 'unfinished' {
  const { quote, backslash, newline, comma, colon, open, openList, close, closeList } = BYTE;
  const [first, { length }] = [bytes[start], bytes];
  const bare = first !== open && first !== openList && first !== quote;
  let depth = 0;
  let previous: number = comma;
  for (let at = start; at < length; at++) {
    const byte = bytes[at] as number;
    if (bare) {
      if (at > start && (byte === newline || byte === comma || byte === closeList)) return at;
    } else if (byte === quote) {
      for (at++; at < length; at++) {
        const inner = bytes[at];
        if (inner === quote) break;
        // JSON forbids a raw line break in a string.
        if (inner === newline) return 'broken';
        if (inner === backslash && bytes[at + 1] !== newline) at++;
      }
      if (depth === 0 && at < length) return at + 1;
    } else if (byte === open || byte === openList) {
      if (previous !== comma && previous !== colon && previous !== openList) return 'broken';
      depth++;
    } else if ((byte === close || byte === closeList) && --depth === 0) return at + 1;
    if (byte > 32) previous = byte;
  }
  return 'unfinished';
}
