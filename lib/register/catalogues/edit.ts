import { selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { groupBy, isPresent, pluck, sortedSet } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { tagMappingDocuments } from '@/lib/lineage/naming/rules';
import { assembleRegister, type Register } from '../activities/load-register';
import { pendingMerges } from '../activities/merging/pending';
import { checkChoices } from '../activities/revise';
import { catalogueDocuments, classificationDocuments } from '../record/documents';
import type { CatalogueKind, Fields } from '../record/fields';
import { termsUsedBy } from '../record/terms';
import type { Catalogue } from './catalogue';
import { loadCatalogue } from './context';
import { CATALOGUE_FIELDS, type CatalogueEntry, type CatalogueValues } from './entry';
import { entryChange, valuesOfEntry } from './entry-change';
import { checkRevision } from './save-entity';

export type UsedEntry = CatalogueEntry & { usedBy: { id: string; name: string }[] };

/** A kind's entries, each with the activities that name it in their draft or their approved version. */
export function catalogueUsage({ activityViews, context }: Register, kind: CatalogueKind): UsedEntry[] {
  const uses = activityViews.flatMap(({ activity: { id, name }, document, approved }) => {
    const records = [document.record, approved?.body.record].filter(isPresent);
    const entries = new Set(records.flatMap((record) => termsUsedBy(record, context.catalogue)));
    return Array.from(entries, (entry) => ({ entry, id, name }));
  });
  const byEntry = groupBy(uses, ({ entry }) => entry);
  return context.catalogue.entries
    .filter((entry) => entry.kind === kind)
    .map((entry) => ({ ...entry, usedBy: (byEntry.get(entry) ?? []).map(({ id, name }) => ({ id, name })) }));
}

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
    const names = [values.name, values.nameDe].filter(isPresent);
    const taken = names.find((name) => (catalogue.find(kind, name) ?? held) !== held);
    if (taken) throw new HttpError(409, 'refusal.name-taken', { name: taken });
    // Records and tags may name the entry by its former name.
    const former = [held?.name, held?.nameDe].filter(isPresent).filter((name) => !names.includes(name));
    const recipient = values.recipient && catalogue.resolve('recipient', values.recipient);
    const aliases = sortedSet([...values.aliases, ...former]);
    const changes = [entryChange(kind, entryId, { ...values, recipient, aliases })];
    await recordAct(tx, actor, { action: 'catalogue.save', changes });
    return entryOf(await loadCatalogue(tx), kind, entryId);
  });
}

/** The names of all that refers to an entry, and would show its id once it is gone. */
async function usersOf(db: Reader, register: Register, entry: CatalogueEntry): Promise<string[]> {
  const { catalogue } = register.context;
  const means = (kind: CatalogueKind, term: string | null): boolean =>
    term !== null && catalogue.find(kind, term) === entry;
  const activities = catalogueUsage(register, entry.kind).find(({ id }) => id === entry.id)?.usedBy ?? [];
  const systems = catalogue.entries.filter(({ recipient }) => means('recipient', recipient));
  // Undoing a merge brings both records back.
  const merged = (await pendingMerges(db))
    .flatMap(({ body }) => [body.before.record, body.other.record])
    .filter((record) => termsUsedBy(record, catalogue).includes(entry));
  const accepted = pluck(await classificationDocuments.all(db), 'body').filter(
    (one) => one.accepted && means('data', one.category),
  );
  const datasets = await selectDatasets(db, 'id', pluck(accepted, 'datasetId'));
  const tags = pluck(await tagMappingDocuments.all(db), 'body').filter(({ as }) => as === entry.id);
  return sortedSet([...pluck([...activities, ...systems, ...merged, ...datasets], 'name'), ...pluck(tags, 'key')]);
}

export function removeEntry(store: Store, actor: Actor, kind: CatalogueKind, id: string): Promise<CatalogueEntry> {
  return store.transaction(async (tx) => {
    const register = await assembleRegister(tx);
    const entry = entryOf(register.context.catalogue, kind, id);
    const users = await usersOf(tx, register, entry);
    if (users.length > 0) throw new HttpError(409, 'refusal.in-use', { by: users.slice(0, 5).join(', ') });
    const changes = [entryChange(kind, id, valuesOfEntry(entry), true)];
    await recordAct(tx, actor, { action: 'catalogue.remove', changes });
    return entry;
  });
}
