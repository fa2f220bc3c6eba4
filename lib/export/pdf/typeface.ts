import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Font } from '@react-pdf/renderer';
import { create, type Font as FontFile } from 'fontkit';
import { oncePerText } from '@/lib/base/memo';
import { fallbackFor } from './scripts';

const fileOf = (weight: string): string =>
  createRequire(import.meta.url).resolve(`@expo-google-fonts/noto-sans/${weight}/NotoSans_${weight}.ttf`);

export const FAMILY = 'Noto Sans';
export const regularFont: Buffer = readFileSync(fileOf('400Regular'));

const glyphs = create(regularFont) as FontFile;
const LONGEST_UNBROKEN = 28;
/** Scripts that put no space between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const words = new Intl.Segmenter('und', { granularity: 'word' });
const SHAPED_CHARACTERS = 20_000;

/** Plain text has no marks to compose or place, and looking for them is a third of shaping it. */
const featuresFor = (text: string): Record<string, boolean> | undefined =>
  /^[\n -~•·]*$/.test(text) ? { ccmp: false, mark: false, mkmk: false } : undefined;

Font.register({
  family: FAMILY,
  fonts: [{ src: fileOf('400Regular') }, { src: fileOf('600SemiBold'), fontWeight: 600 }],
});

// Labels, namespaces and dates recur on every page, and shaping them is a fifth of all the work.
for (const fontWeight of [400, 600]) {
  await Font.load({ fontFamily: FAMILY, fontWeight });
  const face = Font.getFont({ fontFamily: FAMILY, fontWeight }).data as FontFile;
  const shape = face.layout.bind(face);
  face.layout = oncePerText(SHAPED_CHARACTERS, (text) => shape(text, featuresFor(text), undefined, undefined, 'ltr'));
}

/** Only a word too long for a column is broken. */
function piecesOf(word: string): string[] {
  const unspaced = UNSPACED.test(word);
  if (word.length <= LONGEST_UNBROKEN && !unspaced) return [word];
  return (unspaced ? Array.from(words.segment(word), ({ segment }) => segment) : word.split(/(?<=[._/:-])/)).flatMap(
    (part) => part.match(/.{1,24}\p{M}*/gsu) ?? [],
  );
}

// A hyphen would change a dataset's name.
Font.registerHyphenationCallback((word) => piecesOf(word).map((string) => ({ string, hyphen: null })));

/** The text with the typefaces that it needs. A character that all lack is printed as its code point, never as a wrong glyph. */
export function printable(given: string): { text: string; families: string[] } {
  const families = new Set([FAMILY]);
  const text = given
    .normalize('NFC')
    .replaceAll('→', '->')
    .replace(/\p{Variation_Selector}/gu, '')
    .replace(/[^\n -~]/gu, (character) => {
      const point = character.codePointAt(0) ?? 0;
      if (/\s/.test(character)) return character === '\u00a0' ? character : ' ';
      // Persian and Hindi names are spelled with the two joiners.
      const visible = !/\p{C}/u.test(character) || /\p{Join_Control}/u.test(character);
      const family = visible && (glyphs.hasGlyphForCodePoint(point) ? FAMILY : fallbackFor(character));
      if (!family) return `[U+${point.toString(16).toUpperCase().padStart(4, '0')}]`;
      families.add(family);
      return character;
    });
  return { text, families: [...families] };
}
