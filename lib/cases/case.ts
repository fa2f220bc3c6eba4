import { DateTime } from 'luxon';
import { z } from 'zod';
import { HOUR_MS, isoDate, isoTime } from '@/lib/base/time';
import { collection } from '@/lib/evidence/documents';
import { nameSchema } from '@/lib/openlineage/naming';

export const CASE_KINDS = ['breach', 'access', 'erasure'] as const;
export const RISKS = ['unlikely', 'risk', 'high'] as const;
export const AUTHORITY_DECISIONS = ['notify', 'no-notice', 'tell-clients'] as const;
export const PEOPLE_DECISIONS = ['notify', 'no-notice'] as const;

const text = z.string().nullable().default(null);
const count = z.int().nullable().default(null);

/** A stored format: add to it, never change it. */
export const storedCaseSchema = z.object({
  number: z.string(),
  kind: z.enum(CASE_KINDS),
  receivedAt: z.string().describe('For a breach, when the organisation became aware'),
  responsibleId: text,
  memberIds: z.array(z.string()),
  requester: text,
  description: text,
  subject: text,
  systems: z.array(z.string()),
  chosen: z.array(nameSchema).describe('The datasets that a person named'),
  from: text,
  to: text,
  people: count,
  records: count,
  risk: z.enum(RISKS).nullable().default(null),
  consequences: text,
  measures: text,
  authorityDecision: z.enum(AUTHORITY_DECISIONS).nullable().default(null),
  peopleDecision: z.enum(PEOPLE_DECISIONS).nullable().default(null),
  decisionReason: text,
  notifiedAt: text,
  delayReason: text,
  peopleToldAt: text,
  extension: z.object({ reason: z.string(), toldOn: z.string() }).nullable().default(null),
  tasks: z.array(z.object({ id: z.string(), title: z.string() })).default([]),
  files: z.array(z.object({ id: z.string(), fileName: z.string(), size: z.int(), sha256: z.string() })).default([]),
  closing: z
    .object({ reason: z.string(), by: z.string(), at: z.string(), keepUntil: z.string() })
    .nullable()
    .default(null),
  forgotten: z.boolean().default(false).describe('The requester’s name and the files are erased'),
});
export type StoredCase = z.infer<typeof storedCaseSchema>;
export const caseDocuments = collection('case', storedCaseSchema);

export const MARK_STATES = ['confirmed', 'kept', 'waiting'] as const;

/** By case. Each revision is one more word on some of its datasets or its checklist, and none replaces another. */
export const markDocuments = collection(
  'case-mark',
  z.object({
    marks: z.array(z.object({ id: z.string(), at: z.string() })),
    state: z.enum(MARK_STATES),
    note: z.string().nullable(),
  }),
);

const WARNING_MS = 7 * 24 * HOUR_MS;

/** Art. 33(1) and 12(3). A month that lacks the day ends on its last. */
export function dueAtOf({
  kind,
  receivedAt,
  extension,
}: Pick<StoredCase, 'kind' | 'receivedAt' | 'extension'>): string {
  const time = kind === 'breach' ? { hours: 72 } : { months: extension ? 3 : 1 };
  return isoTime(DateTime.fromISO(receivedAt, { zone: 'utc' }).plus(time).toMillis());
}

/** A request may take the whole of its last day. */
export function isLate(stored: StoredCase, at: number): boolean {
  const dueAt = dueAtOf(stored);
  return stored.kind === 'breach' ? at > Date.parse(dueAt) : isoDate(at) > dueAt.slice(0, 10);
}

export const CLOCKS = ['running', 'near', 'overdue', 'stopped'] as const;

export function clockOf(stored: StoredCase, now: number): (typeof CLOCKS)[number] {
  if (stored.closing || stored.notifiedAt || stored.authorityDecision === 'no-notice') return 'stopped';
  if (isLate(stored, now)) return 'overdue';
  return Date.parse(dueAtOf(stored)) - now < WARNING_MS ? 'near' : 'running';
}
