import { IntlMessageFormat } from 'intl-messageformat';
import { expect, it } from 'vitest';
import { RULES } from '@/lib/findings/rules';
import { messages } from './catalogue';

const argumentsIn = (nodes) =>
  nodes.flatMap(({ type, value, options = {} }) => [
    ...(type !== 0 && value ? [value] : []),
    ...Object.values(options).flatMap((option) => argumentsIn(option.value)),
  ]);

// These name API identifiers, which are English.
const WITHOUT_IDENTIFIERS = ['refusal.step', 'refusal.incomplete'];

it('every text stands in both languages, with the same values', () => {
  for (const [key, texts] of [...Object.entries(messages), ...RULES.flatMap((rule) => Object.entries(rule.texts))]) {
    const [en, de] = texts.map(
      (text) => new Set(argumentsIn(new IntlMessageFormat(text, 'en', undefined, { ignoreTag: true }).getAst())),
    );
    expect
      .soft([key, texts.filter(Boolean).length, de])
      .toEqual([key, 2, WITHOUT_IDENTIFIERS.includes(key) ? new Set() : en]);
  }
});

it('no file hides another’s text', () => {
  const keys = Object.values(import.meta.glob('/lib/**/messages.ts', { eager: true })).flatMap((file) =>
    Object.keys(Object.values(file)[0]),
  );
  expect(keys.sort()).toEqual(Object.keys(messages).sort());
});
