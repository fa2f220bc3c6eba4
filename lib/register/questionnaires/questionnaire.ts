import { createHmac, timingSafeEqual } from 'node:crypto';
import { z } from 'zod';
import type { Reader } from '@/db/store';
import { derivedKey } from '@/lib/base/secrets';
import { isoDate } from '@/lib/base/time';
import { collection } from '@/lib/evidence/documents';
import { LANGUAGES } from '@/lib/language/languages';

export const storedSchema = z.object({
  activityId: z.string().nullable().describe('Null where it asks for new activities'),
  email: z.string().nullable(),
  round: z.string().nullable(),
  language: z.enum(LANGUAGES),
  expiresOn: z.string(),
  createdAt: z.string(),
  createdBy: z.string(),
  /** Where its maker reached the app. */
  origin: z.string(),
  ended: z.boolean(),
  answers: z.array(z.object({ by: z.string(), at: z.string(), activityId: z.string(), changed: z.boolean() })),
});
export type Stored = z.infer<typeof storedSchema>;

export const questionnaireDocuments = collection('questionnaire', storedSchema);

export const isOpen = ({ ended, expiresOn }: Stored): boolean => !ended && expiresOn >= isoDate(Date.now());

/** It follows from the installation's secret, so that a reminder can repeat the link and the log need not hold it. */
const tokenOf = (id: string): string =>
  `${id}-${createHmac('sha256', derivedKey('questionnaire')).update(id).digest('base64url')}`;

export function urlOf(id: string, { origin }: Stored): string {
  return `${process.env.NACHWEIS_PUBLIC_URL?.replace(/\/+$/, '') ?? origin}/questionnaire?token=${tokenOf(id)}`;
}

/** Null unless the link still works. */
export async function questionnaireFor(db: Reader, token: string): Promise<(Stored & { id: string }) | null> {
  const [id = ''] = token.split('-');
  const [given, expected] = [Buffer.from(token), Buffer.from(tokenOf(id))];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return null;
  const stored = (await questionnaireDocuments.get(db, id))?.body;
  return stored && isOpen(stored) ? { ...stored, id } : null;
}
