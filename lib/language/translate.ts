import { IntlMessageFormat } from 'intl-messageformat';
import { messages } from './catalogue';
import { inLanguage, type Language, LOCALES } from './languages';

export type MessageKey = keyof typeof messages;
export type Values = Record<string, string | number>;

/** A text that is stored now and read later, in the reader's language. */
export interface Message {
  key: MessageKey;
  values?: Values;
}

export interface Translator {
  (key: MessageKey, values?: Values): string;
  language: Language;
  date(time: string | number): string;
  month(time: string | number): string;
  /** Always in UTC, and says so: the reader and the server may sit in different zones. */
  time(time: string | number): string;
  number(value: number): string;
  list(items: string[]): string;
}

const compiled = new Map<string, IntlMessageFormat>();

export function say(language: Language, { key, values }: Message): string {
  const text = inLanguage(messages[key], language);
  if (!text.includes('{')) return text;
  const format =
    compiled.get(language + key) ?? new IntlMessageFormat(text, LOCALES[language], undefined, { ignoreTag: true });
  compiled.set(language + key, format);
  return String(format.format(values));
}

function createTranslator(language: Language): Translator {
  const locale = LOCALES[language];
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });
  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short', timeZone: 'UTC' });
  const months = new Intl.DateTimeFormat(locale, { month: 'long', year: 'numeric', timeZone: 'UTC' });
  const numbers = new Intl.NumberFormat(locale);
  const lists = new Intl.ListFormat(locale);
  return Object.assign((key: MessageKey, values?: Values) => say(language, { key, values }), {
    language,
    date: (time: string | number) => dates.format(new Date(time)),
    time: (time: string | number) => `${dates.format(new Date(time))}, ${clock.format(new Date(time))} UTC`,
    month: (time: string | number) => months.format(new Date(time)),
    number: (value: number) => numbers.format(value),
    list: (items: string[]) => lists.format(items),
  });
}

export const translators: Record<Language, Translator> = { en: createTranslator('en'), de: createTranslator('de') };
