import { z } from 'zod';
import { storable } from '@/lib/openlineage/text';
import { readCountry } from './countries';
import { readPeriod } from './period';
import type { Vocabulary } from './vocabularies';

export const CATALOGUES = ['data', 'subject', 'system', 'recipient', 'measure', 'retention'] as const;
export type CatalogueKind = (typeof CATALOGUES)[number];

/** How a value is entered and shown. A term is a catalogue entry's id, or free text. */
export type Input =
  | { type: 'text' | 'paragraph' | 'lines' | 'date' | 'country' | 'period' }
  | { type: 'term' | 'terms' | 'lines'; catalogue: CatalogueKind }
  | { type: 'choice'; vocabulary: Vocabulary };

export interface Field<Value = FieldValue> {
  input: Input;
  needed: boolean;
  schema: z.ZodType<Value>;
}
export type FieldValue = string | string[] | null;
export type Fields = Record<string, Field>;
export type ValuesOf<F extends Fields> = { [Name in keyof F]: z.infer<F[Name]['schema']> };

function normalise(input: Input, value: string): string {
  const plain = // Control characters have no place on paper, and a spreadsheet cannot hold them.
    storable(
      value.replace(/\r\n?/g, '\n').replace(input.type === 'paragraph' ? /[^\P{Cc}\n]/gu : /\p{Cc}+/gu, ' '),
    ).trim();
  if (input.type === 'country') return readCountry(plain);
  return input.type === 'period' ? readPeriod(plain) : plain;
}

function textFor(input: Input): z.ZodString {
  const longest = input.type === 'paragraph' ? 30_000 : 5000;
  const text = z.string().trim().max(longest);
  return input.type === 'date'
    ? text.refine((value) => !value || z.iso.date().safeParse(value).success, 'invalid.date')
    : text;
}

export function needed(input: Input): Field<string> {
  const text = textFor(input).min(1);
  return { input, needed: true, schema: text.transform((value) => normalise(input, value)).pipe(z.string().min(1)) };
}

export function optional(input: Input): Field<string | null> {
  const text = textFor(input).nullish();
  const schema = text.transform((value) => (value && normalise(input, value)) || null).pipe(z.string().nullable());
  return { input, needed: false, schema };
}

export function several(input: Input): Field<string[]> {
  return { input, needed: false, schema: z.array(needed(input).schema).max(500).default([]) };
}

type Shape<F extends Fields> = { [Name in keyof F]: F[Name]['schema'] };

export function shapeOf<F extends Fields>(fields: F): Shape<F> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.schema])) as Shape<F>;
}

/** The fields as stored. It has no limits and changes no text: evidence and merges add values that no form would take. */
export function storedSchemaOf<F extends Fields>(fields: F): z.ZodObject<Shape<F>> {
  const shape = Object.entries(fields).map(([name, { input, needed }]) => {
    if (input.type === 'lines' || input.type === 'terms') return [name, z.array(z.string()).default([])];
    return [name, needed ? z.string() : z.string().nullable().default(null)];
  });
  return z.object(Object.fromEntries(shape) as Shape<F>);
}

export const TEXT: Input = { type: 'text' };
export const PARAGRAPH: Input = { type: 'paragraph' };
export const term = (catalogue: CatalogueKind): Input => ({ type: 'term', catalogue });
export const choice = (vocabulary: Vocabulary): Input => ({ type: 'choice', vocabulary });
