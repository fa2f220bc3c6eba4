import type { Store } from '@/db/store';
import { isPresent, sortedSet } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { assembleRegister } from '../activities/load-register';
import { checkChoices } from '../activities/revise';
import { catalogueDocuments } from '../record/documents';
import type { CatalogueKind, Fields } from '../record/fields';
import type { Catalogue } from './catalogue';
import { loadCatalogue } from './context';
import { CATALOGUE_FIELDS, type CatalogueEntry, type CatalogueValues } from './entry';
import { entryChange, valuesOfEntry } from './entry-change';
import { checkRevision } from './save-entity';
import { usersOfEntries } from './usage';

function entryOf(catalogue: Catalogue, kind: CatalogueKind, id: string): CatalogueEntry {
  const entry = catalogue.entries.find((entry) => entry.kind === kind && entry.id === id);
  return found(entry, 'notFound.entry');
}

/** With no id it adds an entry. */
export function saveEntry(
  store: Store,
  actor: Actor,
  kind: CatalogueKind,
  id: string | null,
  { revision, ...values }: CatalogueValues & { revision?: number },
): Promise<CatalogueEntry> {
  return store.transaction(async (tx) => {
    const catalogue = await loadCatalogue(tx);
    const held = id ? entryOf(catalogue, kind, id) : undefined;
    const entryId = id ?? randomId();
    await checkRevision(tx, catalogueDocuments, `${kind}/${entryId}`, revision);
    checkChoices(kind, CATALOGUE_FIELDS as Fields, values, []);
    if (values.contractSignedOn && values.contractEndsOn && values.contractEndsOn < values.contractSignedOn)
      throw new HttpError(400, 'refusal.contract-dates');
    const names = [values.name, values.nameDe].filter(isPresent);
    const taken = names.find((name) => (catalogue.find(kind, name) ?? held) !== held);
    if (taken) throw new HttpError(409, 'refusal.name-taken', { name: taken });
    // Records and tags may name the entry by its former name.
    const former = [held?.name, held?.nameDe].filter(isPresent).filter((name) => !names.includes(name));
    const recipient = values.recipient && catalogue.resolve('recipient', values.recipient);
    const subProcessors = [...new Set(values.subProcessors.map((one) => catalogue.resolve('recipient', one)))];
    const aliases = sortedSet([...values.aliases, ...former]);
    const changes = [entryChange(kind, entryId, { ...values, recipient, subProcessors, aliases })];
    await recordAct(tx, actor, { action: 'catalogue.save', changes });
    return entryOf(await loadCatalogue(tx), kind, entryId);
  });
}

export function removeEntry(store: Store, actor: Actor, kind: CatalogueKind, id: string): Promise<CatalogueEntry> {
  return store.transaction(async (tx) => {
    const register = await assembleRegister(tx);
    const entry = entryOf(register.context.catalogue, kind, id);
    const users = (await usersOfEntries(tx, register)).get(entry) ?? [];
    if (users.length > 0) throw new HttpError(409, 'refusal.in-use', { by: users.slice(0, 5).join(', ') });
    const changes = [entryChange(kind, id, valuesOfEntry(entry), true)];
    await recordAct(tx, actor, { action: 'catalogue.remove', changes });
    return entry;
  });
}
