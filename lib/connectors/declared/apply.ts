import { z } from 'zod';
import type { Reader, Store, Transaction } from '@/db/store';
import { byId, indexBy, required, sameJson, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { type Actor, type Change, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { ingest } from '@/lib/ingest/ingest';
import type { Catalogue } from '@/lib/register/catalogues/catalogue';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { catalogueValuesSchema } from '@/lib/register/catalogues/entry';
import { entryChange, valuesOfEntry } from '@/lib/register/catalogues/entry-change';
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

export const declarationDocuments = collection('declaration', declaredSchema);
export const idOf = ({ scope, kind, value }: Declared): string => digest(scope, kind, value.name);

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
export async function carryOut(
  tx: Transaction,
  actor: Actor,
  alterations: Alteration[],
  further: Change[] = [],
): Promise<void> {
  if (alterations.length === 0) return;
  const at = (await declarationDocuments.all(tx)).reduce((latest, one) => Math.max(latest, one.at + 2), Date.now());
  const subjects = alterations.map(({ before, after }) => ({
    declared: required(after ?? before, 'declaration'),
    after,
  }));
  const changes = subjects.map(({ declared, after }) => declarationDocuments.change(idOf(declared), after ?? null));
  const systems = systemChanges(alterations, await loadCatalogue(tx));
  await recordAct(tx, actor, { action: 'declaration.apply', changes: [...changes, ...systems, ...further] }, at);
  const events = subjects.flatMap(({ declared, after }) => declarationEvent(declared, actor.name, at, !after) ?? []);
  const sender = { id: 'declared', namespaces: null };
  await ingest(
    { transaction: (work) => work(tx) },
    events.map((event) => ({ sender, content: Buffer.from(event) })),
  );
}

function fieldsOf(declared: Declared | undefined): Record<string, unknown> {
  return { ...declared?.value, datasets: declared?.kind === 'flow' ? declared.datasets : undefined };
}

export function describe({ before, after }: Alteration): Plan['changes'][number] {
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
