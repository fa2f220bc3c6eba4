export const BYTE = {
  quote: 34,
  backslash: 92,
  newline: 10,
  comma: 44,
  colon: 58,
  openList: 91,
  closeList: 93,
  open: 123,
  close: 125,
} as const;

export const isSpace = (byte: number | undefined): boolean => byte === 32 || byte === 10 || byte === 13 || byte === 9;

/** What one pass over a JSON value shows, before a parser spends memory on it. */
export interface Scan {
  /** Where the value ends. Only enough is checked to notice one that was cut off. */
  end: number | 'broken' | 'unfinished';
  deepest: number;
}

export function scanValue(bytes: Buffer, start: number): Scan {
  const { quote, backslash, newline, comma, colon, open, openList, close, closeList } = BYTE;
  const { length } = bytes;
  const first = bytes[start];
  const scan: Scan = { end: 'unfinished', deepest: 0 };
  const ended = (end: Scan['end']): Scan => Object.assign(scan, { end });
  if (first !== open && first !== openList && first !== quote) {
    for (let at = start + 1; at < length; at++)
      if (bytes[at] === newline || bytes[at] === comma || bytes[at] === closeList) return ended(at);
    return scan;
  }
  let depth = 0;
  let previous: number = comma;
  for (let at = start; at < length; at++) {
    const byte = bytes[at] as number;
    if (byte === quote) {
      for (at++; at < length; at++) {
        const inner = bytes[at] as number;
        if (inner > backslash) continue;
        if (inner === quote) break;
        // JSON forbids a raw line break in a string.
        if (inner === newline) return ended('broken');
        if (inner === backslash && bytes[at + 1] !== newline) at++;
      }
      if (depth === 0 && at < length) return ended(at + 1);
    } else if (byte === open || byte === openList) {
      if (previous !== comma && previous !== colon && previous !== openList) return ended('broken');
      if (++depth > scan.deepest) scan.deepest = depth;
    } else if (byte === close || byte === closeList) {
      if (--depth === 0) return ended(at + 1);
    }
    if (byte > 32) previous = byte;
  }
  return scan;
}
