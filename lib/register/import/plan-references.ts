import { sameJson } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import type { Change } from '@/lib/evidence/audit-events';
import { likeness } from '@/lib/openlineage/near-miss';
import { type Catalogue, catalogueOf } from '../catalogues/catalogue';
import type { Context } from '../catalogues/context';
import { MAIN_ENTITY } from '../catalogues/entity';
import type { CatalogueEntry } from '../catalogues/entry';
import { entryChange, valuesOfEntry } from '../catalogues/entry-change';
import { entityDocuments } from '../record/documents';
import type { Bundle } from './bundle';

export interface References {
  changes: Change[];
  /** The catalogue as it will be. It also answers to the ids that the file uses. */
  catalogue: Catalogue;
  entityId(inFile: string | null): string | null;
}

/** Adds the entities and catalogue entries that are missing. What a person has entered here stays as it is. */
export function planReferences(bundle: Bundle, context: Context): References {
  const changes: Change[] = [];
  const entries = new Map(context.catalogue.entries.map((entry) => [`${entry.kind}/${entry.id}`, entry]));
  const added: CatalogueEntry[] = [];
  for (const imported of bundle.catalogue) {
    const held =
      context.catalogue.find(imported.kind, imported.id) ?? context.catalogue.find(imported.kind, imported.name);
    const entry: CatalogueEntry = { ...imported, revision: 0, stated: null };
    if (held && (held.stated || held.id !== imported.id)) {
      entries.set(`${held.kind}/${held.id}`, { ...held, aliases: [...held.aliases, imported.id, imported.name] });
    } else if (!held || !sameJson(valuesOfEntry(held), valuesOfEntry(entry))) {
      entries.set(`${entry.kind}/${entry.id}`, entry);
      added.push(entry);
    }
  }
  const catalogue = catalogueOf([...entries.values()]);
  for (const entry of added)
    changes.push(
      entryChange(entry.kind, entry.id, {
        ...valuesOfEntry(entry),
        recipient: entry.recipient && catalogue.resolve('recipient', entry.recipient),
      }),
    );

  const entityIds = new Map<string, string>();
  for (const { id, ...values } of bundle.entities) {
    const held = context.entities.find(
      (one) => likeness(one.name) === likeness(values.name) || (one.id === id && id !== MAIN_ENTITY),
    );
    const free = context.entities.some((one) => one.id === id) ? digest('entity', values.name) : id;
    entityIds.set(id, held?.id ?? free);
    if (!held) changes.push(entityDocuments.change(free, values));
  }
  const entityId = (inFile: string | null): string | null => {
    const id = entityIds.get(inFile ?? MAIN_ENTITY) ?? context.entities.find((one) => one.id === inFile)?.id ?? null;
    return id === MAIN_ENTITY && inFile === null ? null : id;
  };
  return { changes, catalogue, entityId };
}
