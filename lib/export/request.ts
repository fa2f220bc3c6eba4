import { z } from 'zod';
import { momentSchema } from '@/lib/base/time';
import { LANGUAGES } from '@/lib/language/languages';

export const FORMATS = ['pdf', 'xlsx', 'json', 'zip', 'html', 'markdown', 'md'] as const;
export const EDITIONS = ['full', 'authority'] as const;

export const MEDIA_TYPES: Record<(typeof FORMATS)[number], string> = {
  pdf: 'application/pdf',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  json: 'application/json',
  zip: 'application/zip',
  html: 'text/html; charset=utf-8',
  markdown: 'text/markdown; charset=utf-8',
  md: 'text/markdown; charset=utf-8',
};

export const exportRequestSchema = z.strictObject({
  document: z
    .string()
    .optional()
    .describe(
      '`register` (the default), `minutes`, `assessment`, `notice`, `year-report`, `case`, `breach-register` or `deletion-concept`',
    ),
  format: z.enum(FORMATS).describe('`zip` is an audit pack'),
  language: z.enum(LANGUAGES).default('en'),
  edition: z.enum(EDITIONS).default('full').describe('`authority`: the approved Art. 30 items alone'),
  rawEvents: z
    .boolean()
    .optional()
    .describe('A pack with the events as they were sent, which may quote people’s data. Only a DPO may ask for it.'),
  activityId: z.string().nullish(),
  entityId: z.string().nullish(),
  subject: z.string().nullish().describe('For a notice: the group of people'),
  year: z.coerce.number<number | string>().int().min(2000).max(2200).optional().describe('For the yearly report'),
  caseId: z.string().nullish(),
  letter: z
    .enum(['authority', 'people', 'extension'])
    .nullish()
    .describe(
      'In place of the case’s file: the draft of a letter to the authority, to the people, or about an extension',
    ),
  asOf: momentSchema.nullish(),
  meetingId: z.string().nullish().describe('That meeting’s minutes, in place of the register'),
});
export type ExportRequest = z.infer<typeof exportRequestSchema> & { hiddenNamespaces?: string[] };

/** Who asked for which export, and the moment that its content was read. */
export interface Order extends ExportRequest {
  id: string;
  by: string;
  at: number;
}
