import type { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { authorize, type Principal } from '@/lib/auth/permissions';
import { isActive, listUsers } from '@/lib/auth/users';
import { byId, idsOf, isPresent, sameJson, uniqueById } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { type Change, recordAct } from '@/lib/evidence/audit-events';
import { translators } from '@/lib/language/translate';
import { findDataset, firstDataset } from '@/lib/lineage/datasets';
import { nameOf } from '@/lib/lineage/identity';
import { fullName } from '@/lib/openlineage/naming';
import { project } from '@/lib/projections/projector';
import { registerParts } from '@/lib/register/activities/register-parts';
import { datasetsIn } from '@/lib/register/answers/datasets';
import { topics } from '@/lib/register/answers/terms';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { caseDocuments, dueAtOf, markDocuments, type StoredCase, storedCaseSchema } from './case';
import {
  type CaseChange,
  checkCase,
  type closingSchema,
  doneAt,
  type extensionSchema,
  type markSchema,
  type newCaseSchema,
  refuseFuture,
  today,
} from './input';
import { type Knowledge, knowledgeDocuments } from './knowledge';
import { presentKnowledge, readCase, storedCase } from './read';

/** Claims under Art. 82 lapse then (§§ 195, 199 BGB). */
const KEPT_YEARS = 3;

const knowledgeOf = async (db: Reader, id: string, stored: StoredCase): Promise<Knowledge> =>
  presentKnowledge(db, id, stored, await registerParts(db));

/** What a case freezes must hold the events that came since the gate. */
function upToDate<T>(store: Store, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return store.transaction((tx) => project(tx, Number.MAX_SAFE_INTEGER).then(() => work(tx)));
}

/** Logs the change, and freezes with it what the case knows. */
async function save(
  tx: Transaction,
  principal: Principal,
  id: string,
  action: string,
  stored: StoredCase,
  knowledge?: Knowledge,
): Promise<void> {
  const frozen = knowledgeDocuments.change(id, knowledge ?? (await knowledgeOf(tx, id, stored)));
  await recordAct(tx, principal, { action, changes: [caseDocuments.change(id, stored), frozen] });
}

export async function openCaseFor(db: Reader, principal: Principal, id: string): Promise<StoredCase> {
  const stored = await storedCase(db, principal, id);
  if (stored.closing) throw new HttpError(409, 'refusal.case-closed');
  return stored;
}

export function changeCase(
  store: Store,
  principal: Principal,
  id: string,
  action: string,
  revise: (held: StoredCase, tx: Transaction) => StoredCase | Promise<StoredCase>,
): Promise<void> {
  return upToDate(store, async (tx) => {
    const held = await openCaseFor(tx, principal, id);
    const revised = await revise(held, tx);
    if (!sameJson(held, revised)) await save(tx, principal, id, action, revised);
  });
}

/** A mistyped name would give an empty answer that looks like a true one. */
async function knownTerm(db: Reader, kind: 'subject' | 'system', given: string): Promise<string> {
  const catalogue = await loadCatalogue(db);
  const term = catalogue.loose.resolve(kind, given);
  const isKnown =
    catalogue.find(kind, term) ||
    (kind === 'system' && (await datasetsIn(db, catalogue, [term])).length > 0) ||
    (await topics(db, kind, translators.en)).some(({ value }) => value === term);
  if (!isKnown) throw new HttpError(400, 'refusal.case-unknown', { name: given });
  return term;
}

async function changed(
  tx: Transaction,
  principal: Principal,
  id: string,
  held: StoredCase,
  { datasets, datasetIds, ...change }: CaseChange,
): Promise<StoredCase> {
  const stored = { ...held, ...Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined)) };
  stored.receivedAt = isoTime(Date.parse(stored.receivedAt));
  checkCase(stored);
  const users = byId((await listUsers(tx)).filter(isActive));
  if ([change.responsibleId, ...(change.memberIds ?? [])].filter(isPresent).some((one) => !users.has(one)))
    throw new HttpError(400, 'refusal.reference', { field: change.memberIds ? 'memberIds' : 'responsibleId' });
  if (change.subject) stored.subject = await knownTerm(tx, 'subject', change.subject);
  if (change.systems) stored.systems = [];
  for (const system of new Set(change.systems)) stored.systems.push(await knownTerm(tx, 'system', system));
  if (!datasets && !datasetIds) return stored;

  const chosen: (Parameters<typeof nameOf>[0] & { id: string })[] = [];
  for (const one of datasetIds ?? []) chosen.push(found(await firstDataset(tx, [one]), 'notFound.page'));
  const marks = [];
  for (const { deletedAt, ...name } of datasets ?? []) {
    const dataset = await findDataset(tx, name);
    chosen.push(dataset);
    if (deletedAt && stored.kind === 'erasure') marks.push({ id: dataset.id, at: doneAt('deletedAt', deletedAt) });
  }
  const changes: Change[] = [markDocuments.change(id, { marks, state: 'confirmed', note: null })];
  if (marks.length > 0) await recordAct(tx, principal, { action: 'case.confirmed', changes });
  return { ...stored, chosen: uniqueById(chosen).map(nameOf) };
}

export function openCase(
  store: Store,
  principal: Principal,
  { kind, ...change }: z.infer<typeof newCaseSchema>,
): Promise<string> {
  return upToDate(store, async (tx) => {
    const id = randomId();
    const year = today().slice(0, 4);
    const earlier = (await caseDocuments.all(tx)).filter(({ body }) => body.number.startsWith(year));
    const responsibleId = byId(await listUsers(tx)).has(principal.id) ? principal.id : null;
    const head = { number: `${year}-${earlier.length + 1}`, kind, receivedAt: change.receivedAt, responsibleId };
    const blank = storedCaseSchema.parse({ ...head, memberIds: [], systems: [], chosen: [] });
    await save(tx, principal, id, 'case.open', await changed(tx, principal, id, blank, change));
    return id;
  });
}

export function editCase(store: Store, principal: Principal, id: string, change: CaseChange): Promise<void> {
  return changeCase(store, principal, id, 'case.edit', (held, tx) => changed(tx, principal, id, held, change));
}

export function addTask(store: Store, principal: Principal, id: string, title: string): Promise<void> {
  return changeCase(store, principal, id, 'case.task', (held) => ({
    ...held,
    tasks: [...held.tasks, { id: randomId(), title }],
  }));
}

/** Art. 12(3): once, and only if the person is told within the first month. */
export function extendCase(
  store: Store,
  principal: Principal,
  id: string,
  given: z.infer<typeof extensionSchema>,
): Promise<void> {
  const toldOn = given.toldOn ?? today();
  refuseFuture('toldOn', toldOn);
  return changeCase(store, principal, id, 'case.extend', (held) => {
    const isInTime = toldOn >= held.receivedAt.slice(0, 10) && toldOn <= dueAtOf(held).slice(0, 10);
    if (held.kind === 'breach' || held.extension || !isInTime) throw new HttpError(409, 'refusal.case-extension');
    return { ...held, extension: { reason: given.reason, toldOn } };
  });
}

export function markInCase(
  store: Store,
  principal: Principal,
  id: string,
  { ids, state, note = null, at }: z.infer<typeof markSchema>,
): Promise<void> {
  if (state === 'kept') authorize(principal, 'cases:manage');
  if (state === 'kept' && !note) throw new HttpError(400, 'refusal.case-kept');
  const time = doneAt('at', at);
  return upToDate(store, async (tx) => {
    const stored = await openCaseFor(tx, principal, id);
    const { file } = await readCase(tx, id, translators.en);
    const known = new Set(idsOf([...file.datasets, ...file.checklist]));
    if (ids.some((one) => !known.has(one))) throw new HttpError(400, 'refusal.reference', { field: 'ids' });
    const marks = ids.map((one) => ({ id: one, at: time }));
    await recordAct(tx, principal, {
      action: `case.${state}`,
      changes: [markDocuments.change(id, { marks, state, note })],
    });
    if (stored.kind !== 'erasure' || state !== 'confirmed') return;
    const marked = new Set(ids);
    const { datasets } = await knowledgeOf(tx, id, stored);
    const fed = datasets.find((one) => marked.has(one.id) && one.state === 'waiting');
    if (fed) throw new HttpError(409, 'refusal.case-fed', { name: fullName(fed) });
  });
}

export function closeCase(
  store: Store,
  principal: Principal,
  id: string,
  given: z.infer<typeof closingSchema>,
): Promise<void> {
  const keepUntil = given.keepUntil ?? `${Number(today().slice(0, 4)) + KEPT_YEARS}-12-31`;
  if (keepUntil < today()) throw new HttpError(400, 'refusal.past-day');
  return upToDate(store, async (tx) => {
    const held = await openCaseFor(tx, principal, id);
    const knowledge = await knowledgeOf(tx, id, held);
    const waiting = knowledge.datasets.filter(({ state }) => held.kind === 'erasure' && state === 'waiting');
    if (waiting.length > 0) throw new HttpError(409, 'refusal.case-waiting', { count: waiting.length });
    const closing = { reason: given.reason, by: principal.name, at: isoTime(Date.now()), keepUntil };
    await save(tx, principal, id, 'case.close', { ...held, closing }, knowledge);
  });
}
