import { z } from 'zod';
import type { Reader, Store } from '@/db/store';
import { byId } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError, parseInput } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import type { Collection } from '@/lib/evidence/documents';
import { entityDocuments } from '../record/documents';
import { listEntities } from './context';
import { type Entity, type EntityValues, MAIN_ENTITY } from './entity';

/** Refuses to overwrite a revision that the person has not seen. */
export async function checkRevision<Body>(
  db: Reader,
  documents: Collection<Body>,
  id: string,
  revision: number | undefined,
): Promise<void> {
  const stored = await documents.get(db, id);
  if (stored && revision !== undefined && revision !== stored.revision)
    throw new HttpError(409, 'refusal.changed-meanwhile', { by: stored.by.name });
}

const addressSchema = z.object({ email: z.email({ pattern: z.regexes.unicodeEmail }).nullable() });

/** With no id it adds an entity. The first one is the main entity. */
export function saveEntity(
  store: Store,
  actor: Actor,
  id: string | null,
  { revision, ...values }: EntityValues & { revision?: number },
): Promise<Entity> {
  return store.transaction(async (tx) => {
    if (id && id !== MAIN_ENTITY) found(await entityDocuments.get(tx, id), 'notFound.entity');
    const entityId = id ?? ((await entityDocuments.get(tx, MAIN_ENTITY)) ? randomId() : MAIN_ENTITY);
    await checkRevision(tx, entityDocuments, entityId, revision);
    if (values.email !== (await entityDocuments.get(tx, entityId))?.body.email) parseInput(addressSchema, values);
    await recordAct(tx, actor, { action: 'entity.save', changes: [entityDocuments.change(entityId, values)] });
    return found(byId(await listEntities(tx)).get(entityId), 'notFound.entity');
  });
}
