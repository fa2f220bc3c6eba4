import { LANGUAGES } from '@/lib/language/languages';
import { type PlainKey, translators } from '@/lib/language/translate';
import type { FieldValue, Input } from '../record/fields';
import { labelOf, valuesOf } from '../record/vocabularies';
import type { Wording } from '../record/wording';

// How a value stands in a cell of our own workbook. Writing and reading are side by side so that they stay inverses.

export function writeCell(input: Input, value: FieldValue | undefined, wording: Wording): string {
  return [value ?? []]
    .flat()
    .map((one) => (input.type === 'date' ? one : wording.value(input, one)))
    .join('\n');
}

/** Names of countries, periods and catalogue entries are resolved later, as if a person had typed them. */
export function readCell(input: Input, cell: string): FieldValue {
  if (input.type === 'lines' || input.type === 'terms')
    return cell
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
  if (input.type !== 'choice') return cell || null;
  return (
    valuesOf(input.vocabulary).find((value) =>
      LANGUAGES.some((language) => labelOf(input.vocabulary, value, language) === cell),
    ) ??
    (cell || null)
  );
}

/** Sheets and columns are found by their labels, so those labels are a stored format. */
export function isLabel(text: string | undefined, key: PlainKey): boolean {
  return LANGUAGES.some((language) => translators[language](key) === text);
}
