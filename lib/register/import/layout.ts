import { z } from 'zod';
import { ENCODINGS } from '@/lib/base/encodings';
import { LANGUAGES } from '@/lib/language/languages';
import type { Bundle } from './bundle';
import { TARGETS } from './layouts/headings';

export const IMPORT_LIMITS = { fileMib: 20, unpackedMib: 128, rows: 20_000, columns: 2000 };

export const readingOptionsSchema = z.strictObject({
  encoding: z
    .enum(ENCODINGS)
    .optional()
    .describe('Of a CSV without a byte order mark. Default: UTF-8, else Windows-1252.'),
  sheet: z.string().optional().describe('Read this sheet alone'),
  headerRow: z.int().min(1).optional(),
  mapping: z.array(z.enum(TARGETS)).optional().describe('What to read each column as, in place of the proposal'),
  language: z.enum(LANGUAGES).default('en'),
});
export type ReadingOptions = z.infer<typeof readingOptionsSchema>;

export const layoutSchema = z.object({
  kind: z.enum(['nachweis', 'cnil', 'table', 'columns', 'forms']),
  encoding: z.enum(ENCODINGS).optional().describe('What a CSV was read as'),
  sheets: z.array(z.string()),
  sheet: z.string().nullable(),
  otherSheets: z.array(z.string()).describe('Those that hold something and were not read'),
  headerRow: z.int().nullable(),
  columns: z.array(z.object({ heading: z.string(), target: z.enum(TARGETS), sample: z.string() })),
  unnamed: z.boolean().describe('No column is read as the name or the purpose, so nothing can be imported yet'),
});
export type Layout = z.infer<typeof layoutSchema>;

export interface Reading {
  layout: Layout;
  bundle: Bundle;
}
