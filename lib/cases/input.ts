import { z } from 'zod';
import { HttpError } from '@/lib/base/http-error';
import { isoDate, isoTime, momentMs, momentSchema } from '@/lib/base/time';
import { nameSchema } from '@/lib/openlineage/naming';
import { needed, optional, PARAGRAPH, TEXT } from '@/lib/register/record/fields';
import { AUTHORITY_DECISIONS, CASE_KINDS, isLate, MARK_STATES, PEOPLE_DECISIONS, RISKS, type StoredCase } from './case';

const paragraph = optional(PARAGRAPH).schema;
const reason = needed(PARAGRAPH).schema;
const count = z.coerce.number<number | string>().int().min(0).max(1e12).nullable();
const moment = momentSchema.nullable();

export const caseChangeSchema = z
  .strictObject({
    receivedAt: momentSchema,
    responsibleId: z.string().nullable(),
    memberIds: z.array(z.string()).max(200).describe('The others who may read it'),
    requester: optional(TEXT).schema,
    description: paragraph,
    subject: optional(TEXT).schema,
    systems: z.array(needed(TEXT).schema).max(500),
    datasets: z.array(nameSchema.extend({ deletedAt: momentSchema.nullish() })).max(2000),
    datasetIds: z.array(z.string()).max(2000).describe('In place of `datasets`'),
    from: moment,
    to: moment,
    people: count,
    records: count,
    risk: z.enum(RISKS).nullable(),
    consequences: paragraph,
    measures: paragraph,
    authorityDecision: z.enum(AUTHORITY_DECISIONS).nullable(),
    peopleDecision: z.enum(PEOPLE_DECISIONS).nullable(),
    decisionReason: paragraph,
    notifiedAt: moment.describe('When the authority, or a processor’s clients, were told'),
    delayReason: paragraph,
    peopleToldAt: moment,
  })
  .partial();
export type CaseChange = z.infer<typeof caseChangeSchema>;

export const newCaseSchema = caseChangeSchema.extend({ kind: z.enum(CASE_KINDS), receivedAt: momentSchema });
export const extensionSchema = z.strictObject({
  reason,
  toldOn: z.iso.date().nullish().describe('When the person was told why. By default today.'),
});
export const taskSchema = z.strictObject({ title: needed(TEXT).schema });
export const markSchema = z.strictObject({
  ids: z.array(z.string()).min(1).max(10_000).describe('Of the case’s datasets or its checklist'),
  state: z.enum(MARK_STATES).describe('`waiting` takes back what was said'),
  note: paragraph.optional().describe('To keep a copy, the legal reason'),
  at: momentSchema.nullish().describe('When it was done. By default now.'),
});
export const closingSchema = z.strictObject({
  reason,
  keepUntil: z.iso.date().nullish().describe('By default the end of the third year after this one'),
});

const CLOCK_SKEW_MS = 300_000;

export function refuseFuture(field: string, given: string | null | undefined): void {
  // It may be tomorrow already where a date was entered.
  const latest = Date.now() + (given?.length === 10 ? 14 * 3_600_000 : CLOCK_SKEW_MS);
  if (given && Date.parse(given) > latest) throw new HttpError(400, 'refusal.case-future', { field });
}

/** When something was done. A day counts from its end, so that no run of that day passes for a later one. */
export function doneAt(field: string, given: string | null | undefined): string {
  refuseFuture(field, given);
  return isoTime(Math.min(Date.now(), given ? momentMs(given) : Number.POSITIVE_INFINITY));
}

export function checkCase(stored: StoredCase): void {
  const { kind, from, to, risk, authorityDecision, peopleDecision, decisionReason, notifiedAt, delayReason } = stored;
  for (const field of ['receivedAt', 'from', 'notifiedAt', 'peopleToldAt'] as const) refuseFuture(field, stored[field]);
  if (kind !== 'breach' && (risk || authorityDecision || peopleDecision || notifiedAt))
    throw new HttpError(400, 'refusal.case-no-breach');
  if (from && Date.parse(from) > momentMs(to ?? stored.receivedAt)) throw new HttpError(400, 'refusal.case-period');
  if ((authorityDecision || peopleDecision) && !decisionReason) throw new HttpError(400, 'refusal.case-decision');
  if (authorityDecision === 'no-notice' && risk !== 'unlikely') throw new HttpError(400, 'refusal.case-must-notify');
  if (notifiedAt && momentMs(notifiedAt) < Date.parse(stored.receivedAt))
    throw new HttpError(400, 'refusal.case-early');
  if (notifiedAt && isLate(stored, Math.min(Date.now(), momentMs(notifiedAt))) && !delayReason)
    throw new HttpError(400, 'refusal.case-delay');
}

export const today = (): string => isoDate(Date.now());
