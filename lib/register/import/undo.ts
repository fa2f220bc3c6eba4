import { z } from 'zod';
import { type DocumentRow, selectDocumentsBetween, selectRevisions } from '@/db/queries/documents';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, idsOf, required, sameJson } from '@/lib/base/collections';
import { found, HttpError } from '@/lib/base/http-error';
import { isoTime } from '@/lib/base/time';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import type { Translator } from '@/lib/language/translate';
import { isDeletable, referredTo } from '../activities/delete';
import { assembleRegister } from '../activities/load-register';
import { MAIN_ENTITY } from '../catalogues/entity';
import { usersOfEntries } from '../catalogues/usage';
import { activityDocuments, catalogueDocuments, entityDocuments } from '../record/documents';
import { importDocuments, sourceDocuments } from './documents';

export const pastImportSchema = z.object({
  id: z.string(),
  fileName: z.string().nullable(),
  at: z.string(),
  by: z.string(),
  created: z.int(),
  updated: z.int(),
  remarks: z.array(z.string()),
  undone: z.boolean(),
});
export type PastImport = z.infer<typeof pastImportSchema>;

/** Newest first. */
export async function listImports(db: Reader): Promise<PastImport[]> {
  const imports = [];
  for (const latest of await importDocuments.all(db)) {
    const { at, by } =
      latest.revision > 1 ? required((await importDocuments.history(db, latest.id))[0], 'import') : latest;
    const { createdIds, updatedIds, ...rest } = latest.body;
    imports.push({
      id: latest.id,
      at: isoTime(at),
      by: by.name,
      created: createdIds.length,
      updated: updatedIds.length,
      ...rest,
    });
  }
  return imports.reverse().sort((a, b) => b.at.localeCompare(a.at));
}

export const undoneSchema = z.object({
  id: z.string(),
  staying: z
    .array(z.object({ id: z.string(), name: z.string() }))
    .describe('Activities that somebody has worked on since'),
  notice: z.string().optional(),
});

/** For each document that the import wrote and that still reads so: the change that puts back what it held before. */
async function reversals(db: Reader, { position }: DocumentRow): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { kind, id, revision } of await selectDocumentsBetween(db, position - 1, position)) {
    const bodies = (await selectRevisions(db, kind, id)).map(({ body }) => body);
    if (sameJson(bodies[revision - 1], bodies.at(-1))) changes.push({ kind, id, body: bodies[revision - 2] ?? null });
  }
  return changes;
}

/** Takes back all that an import did, but for what somebody has built on since. */
export function undoImport(
  store: Store,
  actor: Actor,
  id: string,
  t: Translator,
): Promise<z.infer<typeof undoneSchema>> {
  return store.transaction(async (tx) => {
    const { body: summary } = found(await importDocuments.get(tx, id), 'notFound.import');
    if (summary.undone) throw new HttpError(409, 'refusal.import-undone');
    const [first] = await selectRevisions(tx, importDocuments.kind, id);
    const byKind = groupBy(await reversals(tx, required(first, 'import')), ({ kind }) => kind);
    const ofKind = ({ kind }: { kind: string }): Change[] => byKind.get(kind) ?? [];
    const { activityViews, context } = await assembleRegister(tx);
    const activities = byId(activityViews.map(({ activity }) => activity));
    const ledTo = await referredTo(tx);
    const created = new Set(summary.createdIds);
    const undone = ofKind(activityDocuments).filter((one) => {
      const activity = activities.get(one.id);
      return one.body !== null || (activity && !ledTo.has(one.id) && (!created.has(one.id) || isDeletable(activity)));
    });
    const undoneIds = new Set(idsOf(undone));
    const staying = [...created, ...summary.updatedIds].flatMap((one) =>
      undoneIds.has(one) ? [] : (activities.get(one) ?? []),
    );
    const stayingIds = new Set(idsOf(staying));
    const others = activityViews.filter(({ activity }) => !undoneIds.has(activity.id));
    const going = new Set(idsOf(ofKind(catalogueDocuments).filter(({ body }) => body === null)));
    const entries = context.catalogue.entries.filter((entry) => !going.has(`${entry.kind}/${entry.id}`));
    const users = await usersOfEntries(tx, {
      activityViews: others,
      context: { ...context, catalogue: { ...context.catalogue, entries } },
    });
    const used = new Set([...users.keys()].map((entry) => `${entry?.kind}/${entry?.id}`));
    const named = new Set(others.map(({ activity }) => activity.entityId ?? MAIN_ENTITY));
    const changes = [
      importDocuments.change(id, { ...summary, undone: true }),
      ...undone,
      ...ofKind(sourceDocuments).filter((one) => !stayingIds.has(one.id)),
      ...ofKind(catalogueDocuments).filter((one) => one.body !== null || !used.has(one.id)),
      ...ofKind(entityDocuments).filter((one) => one.body !== null || !named.has(one.id)),
    ];
    await recordAct(tx, actor, {
      action: 'register.undo-import',
      changes,
      detail: { name: summary.fileName ?? undefined },
    });
    const names = staying.map(({ id, name }) => ({ id, name }));
    const notice = t('import.staying', {
      count: names.length,
      names: names
        .slice(0, 20)
        .map(({ name }) => name)
        .join(', '),
    });
    return { id, staying: names, notice: names.length > 0 ? notice : undefined };
  });
}
