import { z } from 'zod';
import type { Reader } from '@/db/store';
import { may, type Principal } from '@/lib/auth/permissions';
import { listUsers } from '@/lib/auth/users';
import { byId, pluck, sortBy, uniqueById } from '@/lib/base/collections';
import { found } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import type { Revision } from '@/lib/evidence/documents';
import type { Translator } from '@/lib/language/translate';
import { loadRegister, type Register } from '@/lib/register/activities/load-register';
import { type RegisterParts, registerParts } from '@/lib/register/activities/register-parts';
import { activityIdsFor, answerFrom, answerSchema } from '@/lib/register/answers/answers';
import { type Involved, involvedWith, namedIn, type Question } from '@/lib/register/answers/involved';
import { chainOf } from '@/lib/register/record/chain';
import { wordingFor } from '@/lib/register/record/wording';
import { CLOCKS, caseDocuments, clockOf, dueAtOf, markDocuments, type StoredCase, storedCaseSchema } from './case';
import {
  findOut,
  type Knowledge,
  knowledgeDocuments,
  knowledgeSchema,
  loadMarks,
  standingSchema,
  WAITING,
} from './knowledge';

export const caseHeadSchema = storedCaseSchema.extend({
  id: z.string(),
  status: z.enum(['open', 'closed']),
  dueAt: z.string(),
  clock: z.enum(CLOCKS),
});
export type CaseHead = z.infer<typeof caseHeadSchema>;

const itemSchema = z.object({
  id: z.string(),
  about: z.enum(['task', 'system', 'recipient', 'client']),
  title: z.string(),
});
type Item = z.infer<typeof itemSchema>;

export const caseSchema = caseHeadSchema.extend({
  ...answerSchema.shape,
  ...knowledgeSchema.shape,
  responsibleName: z.string().nullable(),
  frozenAt: z.string().nullable().describe('Set where it shows what was known then, as a closed case does'),
  checklist: z
    .array(itemSchema.extend(standingSchema.shape))
    .describe('Tasks, systems with no dataset in the case, and those who have to be told'),
  history: z.array(z.object({ at: z.string(), by: z.string(), action: z.string() })),
});
export type Case = z.infer<typeof caseSchema>;

type Asker = Pick<Principal, 'id' | 'roles'>;

const mayRead = (principal: Asker, { responsibleId, memberIds }: StoredCase): boolean =>
  may(principal, 'cases:manage') || [responsibleId, ...memberIds].includes(principal.id);

export const headOf = (id: string, stored: StoredCase, now: number = Date.now()): CaseHead => ({
  ...stored,
  id,
  status: stored.closing ? 'closed' : 'open',
  dueAt: dueAtOf(stored),
  clock: clockOf(stored, now),
});

/** Running clocks first, the nearest at the top. */
export async function listCases(db: Reader, principal: Asker): Promise<CaseHead[]> {
  const heads = (await caseDocuments.all(db)).flatMap(({ id, body }) =>
    mayRead(principal, body) ? headOf(id, body) : [],
  );
  return sortBy(
    heads,
    ({ status, clock }) => Number(status === 'closed') + Number(clock === 'stopped'),
    ({ dueAt, clock }) => Date.parse(dueAt) * (clock === 'stopped' ? -1 : 1),
    ({ number }) => number,
  );
}

/** To somebody who is not on it, a case does not exist. */
export async function storedCase(db: Reader, principal: Asker, id: string): Promise<StoredCase> {
  const stored = (await caseDocuments.get(db, id))?.body;
  return found(stored && mayRead(principal, stored) ? stored : undefined, 'notFound.case');
}

/** A breach of named systems reaches everybody in them, whichever group was entered. */
export function questionOf({ kind, subject, systems, chosen }: StoredCase): Question {
  return { subject: kind === 'breach' && systems.length + chosen.length > 0 ? null : subject, systems };
}

export const involvedIn = (
  stored: StoredCase,
  { datasets }: Pick<Knowledge, 'datasets'>,
  register: Register,
): Involved[] => involvedWith(register, questionOf(stored), pluck(datasets, 'activityIds').flat());

function itemsOf(stored: StoredCase, knowledge: Knowledge, register: Register, t: Translator): Item[] {
  const { catalogue } = register.context;
  const { term } = wordingFor(t, catalogue);
  const records = pluck(involvedIn(stored, knowledge, register), 'record');
  const item = (about: Item['about'], id: string, title: string): Item => ({ id: `${about}:${id}`, about, title });
  const tasks = stored.tasks.map(({ id, title }) => item('task', id, title));
  if (stored.kind === 'breach')
    return uniqueById([
      ...tasks,
      ...records.flatMap(({ clients }) => clients ?? []).map(({ name }) => item('client', name, name)),
    ]);
  const reporting = new Set(knowledge.datasets.flatMap(({ system, namespace }) => [system, namespace]));
  const silent = [...stored.systems, ...records.flatMap((one) => namedIn(one, 'system', catalogue))].filter(
    (one) => !reporting.has(one),
  );
  const tied = [...reporting].flatMap((one) => catalogue.find('system', one)?.recipient ?? []);
  const outside = [{ recipients: tied.map((recipient) => ({ recipient, detail: null })), transfers: null }, ...records]
    .flatMap((one) => chainOf(one, catalogue))
    .filter(({ entry }) => stored.kind === 'erasure' && entry?.recipientType !== 'internal');
  return uniqueById([
    ...tasks,
    ...silent.map((one) => item('system', one, term('system', one))),
    ...outside.map(({ recipient }) => item('recipient', recipient, term('recipient', recipient))),
  ]);
}

/** With the activities that it involves. */
export async function presentKnowledge(
  db: Reader,
  id: string,
  stored: StoredCase,
  parts: RegisterParts,
): Promise<Knowledge & { activityIds: string[] }> {
  const knowledge = await findOut(db, id, stored, parts);
  const activityIds = await activityIdsFor(db, parts.context.catalogue, questionOf(stored), knowledge.datasets);
  return { ...knowledge, activityIds };
}

interface Basis {
  knowledge: Knowledge;
  register: Register;
}

async function asFrozen(db: Reader, { at, body }: Revision<Knowledge & { activityIds?: string[] }>): Promise<Basis> {
  const { activityIds: ids, ...knowledge } = body;
  return { knowledge, register: await loadRegister(db, { ids, asOf: at }) };
}

async function asItStands(db: Reader, id: string, stored: StoredCase, present?: RegisterParts): Promise<Basis> {
  const parts = present ?? (await registerParts(db));
  const { activityIds, ...knowledge } = await presentKnowledge(db, id, stored, parts);
  return { knowledge, register: await parts.load(activityIds) };
}

/** An open case as it stands now. A closed one, or one in the past, as it was frozen. */
export async function readCase(
  db: Reader,
  id: string,
  t: Translator,
  asOf?: number,
  present?: RegisterParts,
): Promise<{ file: Case; register: Register }> {
  const stored = found(await caseDocuments.get(db, id, asOf), 'notFound.case').body;
  const frozen = stored.closing || asOf !== undefined ? await knowledgeDocuments.get(db, id, asOf) : undefined;
  const { knowledge, register } = await (frozen ? asFrozen(db, frozen) : asItStands(db, id, stored, present));
  const marks = await loadMarks(db, id, asOf);
  const acts = [...(await caseDocuments.history(db, id)), ...(await markDocuments.history(db, id))];
  const history = sortBy(
    acts.filter(({ at }) => at <= (asOf ?? at)),
    ({ at }) => at,
  ).map(({ at, by, action }) => ({ at: isoTime(at), by: by.name, action }));
  const file = {
    ...headOf(id, stored, asOf),
    ...answerFrom(register, questionOf(stored), knowledge, t),
    ...knowledge,
    responsibleName: byId(await listUsers(db)).get(stored.responsibleId ?? '')?.name ?? null,
    frozenAt: frozen ? isoTime(frozen.at) : null,
    checklist: itemsOf(stored, knowledge, register, t).map((one) => ({
      ...one,
      ...(marks.get(one.id)?.at(-1) ?? WAITING),
    })),
    history: [...new Map(history.map((one) => [JSON.stringify(one), one])).values()],
  };
  return { file, register };
}

/** For cases that `listCases` gave. */
export async function readCases(db: Reader, heads: CaseHead[], t: Translator): Promise<Case[]> {
  const present = heads.some(({ status }) => status === 'open') ? await registerParts(db) : undefined;
  const files: Case[] = [];
  for (const { id } of heads) files.push((await readCase(db, id, t, undefined, present)).file);
  return files;
}

export async function getCase(db: Reader, principal: Asker, id: string, t: Translator, asOf?: number): Promise<Case> {
  await storedCase(db, principal, id);
  return (await readCase(db, id, t, asOf)).file;
}
