import type { Reader } from '@/db/store';
import { connect, indexBy, sortBy } from '@/lib/base/collections';
import { oncePerText } from '@/lib/base/memo';
import { isoTime } from '@/lib/base/time';
import { onceWhileSettled, type Revision } from '@/lib/evidence/documents';
import { type Attachment, loadAttachments } from '../attachments/attachment';
import { type Adequacy, SHIPPED_ADEQUACY } from '../record/countries';
import { adequacyDocuments, catalogueDocuments, entityDocuments, SOLE } from '../record/documents';
import type { ActivityRecord } from '../record/record';
import { type Catalogue, catalogueOf } from './catalogue';
import { type Entity, MAIN_ENTITY } from './entity';
import { STARTER_CATALOGUE } from './starter';

/** What records refer to. */
export interface Context {
  catalogue: Catalogue;
  entities: Entity[];
  adequacy: Adequacy;
  attachments: Attachment[];
}

export function entityOf(record: ActivityRecord, { entities }: Context): Entity | null {
  return entities.find(({ id }) => id === (record.entityId ?? MAIN_ENTITY)) ?? null;
}

export function statedBy({ by, at }: Pick<Revision<unknown>, 'by' | 'at'>): { by: string; at: string } {
  return { by: by.name, at: isoTime(at) };
}

type CatalogueRevisions = Awaited<ReturnType<typeof catalogueDocuments.all>>;

/** The same object for as long as nothing in it changes, so that its indexes are made once. */
const catalogueIn = oncePerText(2 ** 21, (text): Catalogue => {
  const entries = indexBy(STARTER_CATALOGUE, (entry) => `${entry.kind}/${entry.id}`);
  const successors = new Map<string, string>();
  for (const document of JSON.parse(text) as CatalogueRevisions) {
    const { entryId: id, removed, mergedInto, ...values } = document.body;
    if (mergedInto) successors.set(document.id, `${values.kind}/${mergedInto}`);
    if (removed) entries.delete(document.id);
    else
      entries.set(document.id, {
        ...values,
        id,
        formerIds: [],
        revision: document.revision,
        stated: statedBy(document),
      });
  }
  const lastOf = connect([...successors]);
  for (const former of successors.keys()) {
    const entry = entries.get(lastOf(former));
    if (entry) entries.set(lastOf(former), { ...entry, formerIds: [...entry.formerIds, former.replace(/^\w+\//, '')] });
  }
  return catalogueOf([...entries.values()]);
});

export const loadCatalogue = onceWhileSettled(
  async (db, asOf): Promise<Catalogue> => catalogueIn(JSON.stringify(await catalogueDocuments.all(db, { asOf }))),
);

export async function listEntities(db: Reader, asOf?: number): Promise<Entity[]> {
  const entities = (await entityDocuments.all(db, { asOf })).map((one) => ({
    ...one.body,
    id: one.id,
    revision: one.revision,
    stated: statedBy(one),
  }));
  return sortBy(
    entities,
    (entity) => (entity.id === MAIN_ENTITY ? 0 : 1),
    (entity) => entity.name,
  );
}

export const loadContext = onceWhileSettled(
  async (db, asOf): Promise<Context> => ({
    catalogue: await loadCatalogue(db, asOf),
    entities: await listEntities(db, asOf),
    adequacy: (await adequacyDocuments.get(db, SOLE, asOf))?.body ?? SHIPPED_ADEQUACY,
    attachments: await loadAttachments(db, asOf),
  }),
);
