import { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, indexBy, required, sameJson, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { found } from '@/lib/base/http-error';
import { splitName } from '@/lib/emit/compose';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { isHidden } from '@/lib/lineage/visibility';
import type { Catalogue } from '@/lib/register/catalogues/catalogue';
import { loadCatalogue, statedBy } from '@/lib/register/catalogues/context';
import { entryChange, valuesOfEntry } from '@/lib/register/catalogues/edit';
import { catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { ingestMade } from '../made-events';
import { declarationEvent } from './events';
import { type Declarations, type Declared, type DeclaredFlow, declaredSchema } from './schema';

export const planSchema = z.object({
  changes: z.array(
    z.object({
      action: z.enum(['add', 'change', 'remove', 'confirm']),
      kind: z.string(),
      name: z.string(),
      fields: z.array(z.string()),
    }),
  ),
});
export type Plan = z.infer<typeof planSchema>;

export const declaredFlowSchema = z.object({
  id: z.string(),
  scope: z.string(),
  name: z.string(),
  from: z.array(z.string()),
  to: z.array(z.string()),
  purpose: z.string().nullable(),
  by: z.string(),
  at: z.string(),
});

/** The scope of flows that were entered in the app. */
export const FORM_SCOPE = 'form';

const declarationDocuments = collection('declaration', declaredSchema);
const idOf = ({ scope, kind, value }: Declared): string => digest(scope, kind, value.name);

interface Alteration {
  before?: Declared;
  after?: Declared;
}

/** A system becomes a catalogue entry, or adds its namespace to the entry of its name. Removing it takes back the namespace alone. */
function systemChanges(alterations: Alteration[], catalogue: Catalogue): Change[] {
  return alterations.flatMap(({ before, after }) => {
    const was = before?.kind === 'system' ? before.value : undefined;
    const is = after?.kind === 'system' ? after.value : undefined;
    const name = (is ?? was)?.name;
    const held = name ? catalogue.find('system', name) : undefined;
    if (!is && !held) return [];
    const patterns = sortedSet([
      ...(held?.patterns ?? []).filter((one) => one !== was?.namespace),
      ...(is ? [is.namespace] : []),
    ]);
    const values = {
      name,
      ...(held && valuesOfEntry(held)),
      patterns,
      recipient: is?.recipient ?? held?.recipient,
      country: is?.country ?? held?.country,
    };
    return entryChange('system', held?.id ?? digest('system', name), catalogueValuesSchema.parse(values));
  });
}

/** The statements and their events commit together. */
async function carryOut(tx: Transaction, actor: Actor, alterations: Alteration[]): Promise<void> {
  if (alterations.length === 0) return;
  const at = (await declarationDocuments.all(tx)).reduce((latest, one) => Math.max(latest, one.at + 2), Date.now());
  const subjects = alterations.map(({ before, after }) => ({
    declared: required(after ?? before, 'declaration'),
    after,
  }));
  const changes = subjects.map(({ declared, after }) => declarationDocuments.change(idOf(declared), after ?? null));
  const systems = systemChanges(alterations, await loadCatalogue(tx));
  await recordAct(tx, actor, { action: 'declaration.apply', changes: [...changes, ...systems] }, at);
  const events = subjects.flatMap(({ declared, after }) => declarationEvent(declared, actor.name, at, !after) ?? []);
  await ingestMade({ transaction: (work) => work(tx) }, 'declared', events);
}

function fieldsOf(declared: Declared | undefined): Record<string, unknown> {
  return { ...declared?.value, datasets: declared?.kind === 'flow' ? declared.datasets : undefined };
}

function describe({ before, after }: Alteration): Plan['changes'][number] {
  const was = fieldsOf(before);
  const is = fieldsOf(after);
  const fields =
    before && after ? sortedSet(Object.keys({ ...was, ...is })).filter((key) => !sameJson(was[key], is[key])) : [];
  const { kind, value } = required(after ?? before, 'declaration');
  const action = !before ? 'add' : !after ? 'remove' : fields.length > 0 ? 'change' : 'confirm';
  return { action, kind, name: value.name, fields };
}

async function alterationsFor(
  db: Reader,
  { scope, systems, datasets, flows }: Declarations,
  confirm: boolean,
): Promise<Alteration[]> {
  const datasetsOf = ({ from, to }: DeclaredFlow): Declarations['datasets'] =>
    datasets.filter(({ name }) => from.includes(name) || to.includes(name));
  const declared = [
    ...systems.map((value): Declared => ({ scope, kind: 'system', value })),
    ...datasets.map((value): Declared => ({ scope, kind: 'dataset', value })),
    ...flows.map((value): Declared => ({ scope, kind: 'flow', value, datasets: datasetsOf(value) })),
  ];
  const wanted = indexBy(declared, idOf);
  const held = byId((await declarationDocuments.all(db)).filter(({ body }) => body.scope === scope));
  return [...new Set([...wanted.keys(), ...held.keys()])]
    .map((id) => ({ before: held.get(id)?.body, after: wanted.get(id) }))
    .filter(({ before, after }) => !sameJson(before, after) || (confirm && after?.kind === 'flow'));
}

export async function planDeclarations(db: Reader, declarations: Declarations): Promise<Plan> {
  return { changes: (await alterationsFor(db, declarations, false)).map(describe) };
}

/** With `confirm`, flows that have not changed are stated anew, so that they count as fresh. */
export function applyDeclarations(
  store: Store,
  actor: Actor,
  declarations: Declarations,
  confirm: boolean,
): Promise<Plan> {
  return store.transaction(async (tx) => {
    const alterations = await alterationsFor(tx, declarations, confirm);
    await carryOut(tx, actor, alterations);
    return { changes: alterations.map(describe) };
  });
}

export async function listFlows(db: Reader): Promise<z.infer<typeof declaredFlowSchema>[]> {
  return (await declarationDocuments.all(db)).flatMap(({ id, body, ...revision }) => {
    if (body.kind !== 'flow') return [];
    const { name, from, to, purpose = null } = body.value;
    if (isHidden(db, ...[...from, ...to].map(splitName))) return [];
    return { id, scope: body.scope, name, from, to, purpose, ...statedBy(revision) };
  });
}

function alter(
  store: Store,
  actor: Actor,
  id: string,
  next: (held: Declared | undefined) => Declared | undefined,
): Promise<Plan> {
  return store.transaction(async (tx) => {
    const before = (await declarationDocuments.get(tx, id))?.body;
    const alteration = { before, after: next(before) };
    found(before ?? alteration.after, 'notFound.entry');
    await carryOut(tx, actor, [alteration]);
    return { changes: [describe(alteration)] };
  });
}

export function declareFlow(store: Store, actor: Actor, value: DeclaredFlow): Promise<Plan> {
  const flow: Declared = { scope: FORM_SCOPE, kind: 'flow', value, datasets: [] };
  return alter(store, actor, idOf(flow), () => flow);
}

export const confirmFlow = (store: Store, actor: Actor, id: string): Promise<Plan> =>
  alter(store, actor, id, (held) => held);
export const withdrawFlow = (store: Store, actor: Actor, id: string): Promise<Plan> =>
  alter(store, actor, id, () => undefined);
