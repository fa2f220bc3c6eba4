import { sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Change } from '@/lib/evidence/audit-events';
import { likeness } from '@/lib/openlineage/near-miss';
import { ENTITY_FIELDS, type Entity, type EntityValues, entityValuesSchema, MAIN_ENTITY } from '../catalogues/entity';
import { bareName } from '../catalogues/term-key';
import { entityDocuments } from '../record/documents';
import type { Bundle } from './bundle';

export interface EntityPlan {
  changes: Change[];
  /** As they will be. */
  entities: Entity[];
  idOf(inFile: string | null): string | null;
  /** The main entity with the file's details in its blanks. Null if the file adds nothing. */
  offer: EntityValues | null;
}

const valuesOf = (entity: Partial<EntityValues>): Partial<EntityValues> =>
  Object.fromEntries(Object.entries(entity).filter(([field, value]) => field in ENTITY_FIELDS && value));

export const isSameName = (a: string, b: string): boolean => likeness(a) === likeness(b);

function offerOf(inFile: Partial<EntityValues>, main: Entity | undefined): EntityValues | null {
  // Another company's details are not ours.
  if (main && inFile.name && !isSameName(bareName(inFile.name), bareName(main.name))) return null;
  const [held, offer] = [valuesOf(main ?? {}), { ...inFile, ...valuesOf(main ?? {}) }].map(
    (values) => entityValuesSchema.safeParse(values).data,
  );
  return offer && !sameJson(held, offer) ? (offer as EntityValues) : null;
}

/** Adds the legal entities that are missing, and the organisation if a person has accepted it. */
export function planEntities(
  bundle: Bundle,
  present: Entity[],
  accepted: EntityValues | undefined,
  stated: Entity['stated'],
): EntityPlan {
  const added = new Map<string, EntityValues>(accepted ? [[MAIN_ENTITY, accepted]] : []);
  const ids = new Map<string, string>();
  for (const { id, ...values } of bundle.entities) {
    const held = present.find((one) => isSameName(one.name, values.name) || (one.id === id && id !== MAIN_ENTITY));
    const free = present.some((one) => one.id === id) ? digest('entity', values.name) : id;
    ids.set(id, held?.id ?? free);
    if (!held) added.set(free, values);
  }
  return {
    changes: Array.from(added, ([id, values]) => entityDocuments.change(id, values)),
    entities: [
      ...present.filter(({ id }) => !added.has(id)),
      ...Array.from(added, ([id, values]) => ({ ...values, id, revision: 0, stated })),
    ],
    idOf(inFile) {
      const id = ids.get(inFile ?? MAIN_ENTITY) ?? present.find((one) => one.id === inFile)?.id ?? null;
      return id === MAIN_ENTITY && inFile === null ? null : id;
    },
    offer: offerOf(
      bundle.organisation,
      present.find(({ id }) => id === MAIN_ENTITY),
    ),
  };
}
