import type { GetICUArgs } from '@schummar/icu-type-parser';
import { messages } from './catalogue';
import { type Bilingual, inLanguage, type Language } from './languages';
import { createTranslator, type Texts } from './translator';

type Catalogue = typeof messages;
export type MessageKey = keyof Catalogue;
/** The key of a text that takes no values. */
export type PlainKey = {
  [Key in MessageKey]: Catalogue[Key][0] extends `${string}{${string}` ? never : Key;
}[MessageKey];
export type Values = Record<string, string | number>;

type ValueTypes = { ICUArgument: string | number; ICUNumberArgument: number; ICUDateArgument: number };
type TakerOf<Key extends MessageKey> = Key extends unknown
  ? (values: GetICUArgs<Catalogue[Key][0], ValueTypes>) => void
  : never;
/** What the English text asks for. For one of several keys, what any of them asks for. */
export type Arguments<Key extends MessageKey> = [Key] extends [PlainKey]
  ? []
  : [values: TakerOf<Exclude<Key, PlainKey>> extends (values: infer All) => void ? All : never];

/** A text that is stored now and read later, in the reader's language. */
export interface Message {
  key: MessageKey;
  values?: Values;
}

export function message<Key extends MessageKey>(key: Key, ...[values]: Arguments<Key>): Message {
  return { key, values: values as Values | undefined };
}

export const isMessageKey = (text: string): text is MessageKey => Object.hasOwn(messages, text);

export interface Translator {
  <Key extends MessageKey>(key: Key, ...values: Arguments<Key>): string;
  say(message: Message): string;
  /** A text that stands beside its rule or document, and not in the catalogue. */
  own(text: Bilingual, values?: Values): string;
  language: Language;
  date(time: string | number): string;
  month(time: string | number): string;
  /** Always in UTC, and says so: the reader and the server may sit in different zones. */
  time(time: string | number): string;
  number(value: number): string;
  list(items: string[]): string;
}

const textsIn = (language: Language): Texts =>
  Object.fromEntries(Object.entries(messages).map(([key, text]) => [key, inLanguage(text, language)])) as Texts;

export const texts: Record<Language, Texts> = { en: textsIn('en'), de: textsIn('de') };

export const translators: Record<Language, Translator> = {
  en: createTranslator('en', texts.en),
  de: createTranslator('de', texts.de),
};

export function say(language: Language, stored: Message): string {
  return translators[language].say(stored);
}
