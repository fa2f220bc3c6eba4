import { DateTime, Duration } from 'luxon';
import { z } from 'zod';
import { selectCompletions } from '@/db/queries/events';
import { selectJobs } from '@/db/queries/jobs';
import { selectLastCompleted, selectRecentRuns } from '@/db/queries/runs';
import type { Reader, Store } from '@/db/store';
import { byId, pluck, required, sortByFields } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { DAY_MS, isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { hasFailed } from '@/lib/lineage/run-facts';
import { nameSchema } from '@/lib/openlineage/naming';
import { loadCatalogue } from '../catalogues/context';
import { needed, optional, PARAGRAPH, several, shapeOf, storedSchemaOf, TEXT } from '../record/fields';

export const RHYTHMS = ['P1D', 'P1W', 'P1M', 'P3M', 'P6M', 'P1Y'] as const;

const FIELDS = {
  name: needed(TEXT),
  period: needed({ type: 'period' }),
  trigger: needed(TEXT),
  law: optional(TEXT),
  responsible: needed(TEXT),
  categories: several({ type: 'terms', catalogue: 'data' }),
  method: optional(PARAGRAPH),
  jobId: optional(TEXT),
};
const every = z.enum(RHYTHMS).describe('How often the job runs or, without one, a person confirms');

export const classValuesSchema = z.strictObject({ ...shapeOf(FIELDS), every });
export const confirmationSchema = z.strictObject({ remark: needed(PARAGRAPH).schema });

const storedSchema = storedSchemaOf(FIELDS).extend({ every, createdAt: z.string() });
export const deletionClassDocuments = collection('deletion-class', storedSchema);
/** By class. */
export const confirmationDocuments = collection('deletion-confirmation', z.object({ remark: z.string() }));

export const deletionClassSchema = storedSchema.extend({
  id: z.string(),
  job: nameSchema.nullable(),
  lastProof: z
    .object({
      at: z.string(),
      runId: z.string().nullable(),
      eventId: z.string().nullable(),
      by: z.string().nullable(),
      remark: z.string().nullable(),
    })
    .nullable()
    .describe('The job’s last completed run, or the last confirmation'),
  failedAt: z.string().nullable().describe('Of the job’s last run, if that failed'),
  dueAt: z.string().describe('Without a newer proof, it is overdue from then on'),
});
export type DeletionClass = z.infer<typeof deletionClassSchema>;

async function lastProofOf(db: Reader, id: string, jobId: string | null): Promise<DeletionClass['lastProof']> {
  if (jobId) {
    const run = await selectLastCompleted(db, jobId);
    const eventId = run && ((await selectCompletions(db, [run.runId ?? ''])).at(-1)?.id ?? run.eventId);
    return run
      ? { at: isoTime(run.lastSeen), runId: run.runId, eventId: eventId ?? null, by: null, remark: null }
      : null;
  }
  const said = await confirmationDocuments.get(db, id);
  return said ? { at: isoTime(said.at), runId: null, eventId: null, by: said.by.name, remark: said.body.remark } : null;
}

export async function listDeletionClasses(db: Reader, ids?: string[]): Promise<DeletionClass[]> {
  const stored = await deletionClassDocuments.all(db, { ids });
  if (stored.length === 0) return [];
  const jobs = byId(await selectJobs(db, pluck(pluck(stored, 'body'), 'jobId')));
  const classes: DeletionClass[] = [];
  for (const { id, body } of stored) {
    const job = jobs.get(body.jobId ?? '');
    const [latest] = job ? await selectRecentRuns(db, [job.id], 1) : [];
    const lastProof = await lastProofOf(db, id, body.jobId);
    const next = DateTime.fromISO(lastProof?.at ?? body.createdAt, { zone: 'utc' }).plus(Duration.fromISO(body.every));
    classes.push({
      ...body,
      id,
      job: job ? { namespace: job.namespace, name: job.name } : null,
      lastProof,
      failedAt: latest && hasFailed(latest.state) ? isoTime(latest.lastSeen) : null,
      // No run is on time to the minute.
      dueAt: isoTime(next.toMillis() + DAY_MS / 2),
    });
  }
  return sortByFields(classes, 'name', 'id');
}

export const isOverdue = ({ failedAt, dueAt }: DeletionClass, now: number): boolean =>
  failedAt !== null || Date.parse(dueAt) < now;

const getClass = async (db: Reader, id: string): Promise<DeletionClass> =>
  found((await listDeletionClasses(db, [id]))[0], 'notFound.entry');

export function saveDeletionClass(
  store: Store,
  actor: Actor,
  given: string | null,
  values: z.infer<typeof classValuesSchema>,
): Promise<DeletionClass> {
  return store.transaction(async (tx) => {
    const { id, createdAt } = given ? await getClass(tx, given) : { id: randomId(), createdAt: isoTime(Date.now()) };
    if (values.jobId && (await selectJobs(tx, [values.jobId])).length === 0)
      throw new HttpError(400, 'refusal.reference', { field: 'jobId' });
    const { resolve } = await loadCatalogue(tx);
    const body = { ...values, categories: values.categories.map((one) => resolve('data', one)), createdAt };
    await recordAct(tx, actor, { action: 'deletion.save', changes: [deletionClassDocuments.change(id, body)] });
    return required((await listDeletionClasses(tx, [id]))[0], 'class');
  });
}

export function removeDeletionClass(store: Store, actor: Actor, id: string): Promise<DeletionClass> {
  return store.transaction(async (tx) => {
    const held = await getClass(tx, id);
    const changes = [deletionClassDocuments.change(id, null)];
    await recordAct(tx, actor, { action: 'deletion.remove', changes, detail: { name: held.name } });
    return held;
  });
}

export function confirmDeletion(
  store: Store,
  actor: Actor,
  id: string,
  confirmation: z.infer<typeof confirmationSchema>,
): Promise<DeletionClass> {
  return store.transaction(async (tx) => {
    const { name, jobId } = await getClass(tx, id);
    if (jobId) throw new HttpError(409, 'refusal.deletion-by-job');
    const changes = [confirmationDocuments.change(id, confirmation)];
    await recordAct(tx, actor, { action: 'deletion.confirm', changes, detail: { name } });
    return getClass(tx, id);
  });
}

export async function jobChoices(db: Reader): Promise<{ id: string; namespace: string; name: string }[]> {
  const jobs = (await selectJobs(db)).filter(({ environment }) => !environment);
  return sortByFields(jobs, 'name', 'namespace').map(({ id, namespace, name }) => ({ id, namespace, name }));
}
