import { IntlMessageFormat } from 'intl-messageformat';
import { type Bilingual, inLanguage, type Language, LOCALES } from './languages';
import type { Message, MessageKey, Translator, Values } from './translate';

export type Texts = Record<MessageKey, string>;

/** Takes the texts and does not import them, so that a browser gets one language only. */
export function createTranslator(language: Language, texts: Texts): Translator {
  const locale = LOCALES[language];
  const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' });
  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short', timeZone: 'UTC' });
  const months = new Intl.DateTimeFormat(locale, { month: 'long', year: 'numeric', timeZone: 'UTC' });
  const numbers = new Intl.NumberFormat(locale);
  const lists = new Intl.ListFormat(locale);
  const compiled = new Map<string, IntlMessageFormat>();
  const fill = (text: string, values?: Values): string => {
    if (!text.includes('{')) return text;
    const format = compiled.get(text) ?? new IntlMessageFormat(text, locale, undefined, { ignoreTag: true });
    compiled.set(text, format);
    return String(format.format(values));
  };
  const say = ({ key, values }: Message): string => fill(texts[key], values);
  return Object.assign((key: MessageKey, values?: unknown) => say({ key, values: values as Values }), {
    language,
    say,
    own: (text: Bilingual, values?: Values) => fill(inLanguage(text, language), values),
    date: (time: string | number) => dates.format(new Date(time)),
    time: (time: string | number) => `${dates.format(new Date(time))}, ${clock.format(new Date(time))} UTC`,
    month: (time: string | number) => months.format(new Date(time)),
    number: (value: number) => numbers.format(value),
    list: (items: string[]) => lists.format(items),
  }) as Translator;
}
