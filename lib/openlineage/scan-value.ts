import { BYTE } from './json';

export const isSpace = (byte: number | undefined): boolean => byte === 32 || byte === 10 || byte === 13 || byte === 9;

/** The end of the string that opens at `start`. A raw line break, which JSON forbids there, breaks it. */
function scanString(bytes: Buffer, start: number): number | 'broken' | 'unfinished' {
  for (let at = start + 1; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === BYTE.quote) return at + 1;
    if (byte === BYTE.newline) return 'broken';
    if (byte === BYTE.backslash && bytes[at + 1] !== BYTE.newline) at++;
  }
  return 'unfinished';
}

/** Finds where the JSON value at `start` ends, without parsing it. It checks only enough to notice a value that was cut off. */
export function scanValue(bytes: Buffer, start: number): number | 'broken' | 'unfinished' {
  const first = bytes[start];
  if (first === BYTE.quote) return scanString(bytes, start);
  const nested = first === BYTE.open || first === BYTE.openList;
  let depth = 0;
  let previous: number = BYTE.comma;
  for (let at = start; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    if (!nested) {
      if (at > start && (byte === BYTE.newline || byte === BYTE.comma || byte === BYTE.closeList)) return at;
    } else if (byte === BYTE.quote) {
      const end = scanString(bytes, at);
      if (typeof end !== 'number') return end;
      at = end - 1;
    } else if (byte === BYTE.open || byte === BYTE.openList) {
      if (previous !== BYTE.comma && previous !== BYTE.colon && previous !== BYTE.openList) return 'broken';
      depth++;
    } else if ((byte === BYTE.close || byte === BYTE.closeList) && --depth === 0) return at + 1;
    if (!isSpace(byte)) previous = byte;
  }
  return 'unfinished';
}
