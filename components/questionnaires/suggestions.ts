import type { Translator } from '@/lib/language/translate';
import { entryName } from '@/lib/register/catalogues/catalogue';
import type { CatalogueEntry } from '@/lib/register/catalogues/entry';
import { LIST_QUESTIONS } from '@/lib/register/questionnaires/questions';
import { COUNTRY_CODES, countryName, inEea } from '@/lib/register/record/countries';
import { fieldsOf } from '@/lib/register/record/record';

/** By question, the words that the form offers while somebody types. */
export function suggestionsFrom(entries: CatalogueEntry[], t: Translator): Record<string, string[]> {
  return Object.fromEntries(
    LIST_QUESTIONS.map((question) => {
      const input = Object.values(fieldsOf(question))[0]?.input;
      const names = entries
        .filter(({ kind }) => input && 'catalogue' in input && kind === input.catalogue)
        .map((entry) => entryName(entry, t.language));
      const countries =
        input?.type === 'country'
          ? COUNTRY_CODES.filter((code) => !inEea(code)).map((code) => countryName(code, t.language))
          : [];
      return [question, [...names, ...countries].sort(new Intl.Collator(t.language).compare)];
    }),
  );
}
