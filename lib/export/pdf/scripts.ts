import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Font } from '@react-pdf/renderer';
import { create, type Font as FontFile } from 'fontkit';
import { oncePer } from '@/lib/base/memo';

/** A typeface for characters that the main one lacks. Its file is opened only once a text has one of them. */
interface Fallback {
  family: string;
  letters: RegExp;
  regular: string;
  bold: string;
}

const pathOf = createRequire(import.meta.url).resolve;

function fontsource(name: string, script: string, letters: RegExp): Fallback {
  const file = (weight: number): string => pathOf(`@fontsource/${name}/files/${name}-${script}-${weight}-normal.woff`);
  return { family: script, letters, regular: file(400), bold: file(600) };
}

/** These come in one weight, at a twentieth of the size of a whole family. */
function sourceHan(region: string, letters: RegExp): Fallback {
  const file = pathOf(`@librescore/fonts/SourceHanSans${region}.min.woff2`);
  return { family: region, letters, regular: file, bold: file };
}

// react-pdf drops the offsets of marks. So these are typefaces whose dots and tone marks stand right without them.
const FALLBACKS = [
  fontsource('ibm-plex-sans-arabic', 'arabic', /\p{scx=Arabic}/u),
  fontsource('noto-sans-hebrew', 'hebrew', /\p{scx=Hebrew}/u),
  fontsource('sarabun', 'thai', /\p{scx=Thai}/u),
  sourceHan('KR', /\p{sc=Hangul}/u),
  sourceHan('CN', /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Bopomofo}\u3000-\u303f\uff00-\uffef]/u),
];

for (const { family, regular, bold } of FALLBACKS)
  Font.register({ family, fonts: [{ src: regular }, ...(bold === regular ? [] : [{ src: bold, fontWeight: 600 }])] });

const glyphsOf = oncePer(({ regular }: Fallback) => create(readFileSync(regular)) as FontFile);

export function fallbackFor(character: string): string | undefined {
  const point = character.codePointAt(0) ?? 0;
  return FALLBACKS.find((one) => one.letters.test(character) && glyphsOf(one).hasGlyphForCodePoint(point))?.family;
}
