import { z } from 'zod';

const UNSTORABLE = /[\0\ud800-\udfff]/;

/** Databases hold neither NUL nor half a surrogate pair. The event's bytes keep them; projections show a stand-in. */
export function storable(text: string): string {
  return UNSTORABLE.test(text) ? text.replaceAll('\0', '␀').toWellFormed() : text;
}

export const text = z.string().transform(storable);
export const filledText = z.string().min(1).transform(storable);

/** For details that are not worth a warning: anything unusable reads as absent. */
export const optionalText = z
  .unknown()
  .optional()
  .transform((value) => (typeof value === 'string' && value.trim() ? storable(value.trim()) : null));

/** Emitters write the same value as `7`, `"7"` or `true`. */
export const scalarText = z.union([text, z.number().transform(String), z.boolean().transform(String)]);
