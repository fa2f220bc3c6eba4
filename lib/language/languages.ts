export const LANGUAGES = ['en', 'de'] as const;
export type Language = (typeof LANGUAGES)[number];

export const LOCALES: Record<Language, string> = { en: 'en-GB', de: 'de-DE' };

/** One text in every language, side by side, so that neither can be forgotten. */
export type Bilingual = readonly [english: string, german: string];

export function inLanguage(text: Bilingual, language: Language): string {
  return language === 'en' ? text[0] : text[1];
}

/** The reader's own choice, else the first of the browser's languages that we speak. */
export function preferredLanguage(choice: string | undefined, acceptLanguage: string | null): Language {
  const wishes = [choice, ...(acceptLanguage ?? '').split(',').map((part) => part.trim().slice(0, 2).toLowerCase())];
  return wishes.find((wish): wish is Language => LANGUAGES.includes(wish as Language)) ?? 'en';
}
