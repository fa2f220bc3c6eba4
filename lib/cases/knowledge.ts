import { z } from 'zod';
import { UNPAGED } from '@/db/paging';
import { selectDatasets } from '@/db/queries/datasets';
import { selectBundles } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { UNRESTRICTED } from '@/db/visibility';
import { byId, groupBy, idsOf } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { momentMs } from '@/lib/base/time';
import { collection } from '@/lib/evidence/documents';
import { findDataset, resolveDatasets, sortByName } from '@/lib/lineage/datasets';
import { reach } from '@/lib/lineage/graph/reach';
import { identifyDataset, nameOf } from '@/lib/lineage/identity';
import { type Name, nameSchema } from '@/lib/openlineage/naming';
import type { RegisterParts } from '@/lib/register/activities/register-parts';
import { datasetsAbout, datasetsIn } from '@/lib/register/answers/datasets';
import { type DatasetHolding, datasetHoldingSchema, holdingsOf } from '@/lib/register/answers/holdings';
import { flowsAcross } from './breach/flows';
import { MARK_STATES, markDocuments, type StoredCase } from './case';
import { clearedCopies } from './erasure/copies';

export const COPY_STATES = [...MARK_STATES, 'cleared'] as const;

export const proofSchema = z.union([
  z.object({ at: z.string(), job: nameSchema, runId: z.string(), eventId: z.string() }),
  z.object({ at: z.string(), by: z.string(), note: z.string().nullable() }),
]);
export type Proof = z.infer<typeof proofSchema>;

export const standingSchema = z.object({ state: z.enum(COPY_STATES), proof: proofSchema.nullable() });
type Standing = z.infer<typeof standingSchema>;

/** What lineage says about a case, in no language. A stored format: add to it, never change it. */
export const knowledgeSchema = z.object({
  datasets: z.array(datasetHoldingSchema.extend({ ...standingSchema.shape, origin: z.boolean() })),
  unplaced: z.array(nameSchema).describe('Nobody has said whose data they hold'),
  otherSources: z.array(nameSchema).describe('They feed the copies of an erasure, and are not part of it'),
  flows: z.array(
    z.object({ direction: z.enum(['in', 'out']), from: nameSchema, to: nameSchema, observed: z.boolean() }),
  ),
});
export type Knowledge = z.infer<typeof knowledgeSchema>;

/** By case. The register's own past is stored anyway, and `activityIds` says which part of it to read. Without them, all. */
export const knowledgeDocuments = collection(
  'case-knowledge',
  knowledgeSchema.extend({ activityIds: z.array(z.string()).optional() }),
);

export const WAITING: Standing = { state: 'waiting', proof: null };

/** By dataset or item: what people have said since it was last taken back, oldest first. */
export async function loadMarks(
  db: Reader,
  caseId: string,
  asOf: number = Number.POSITIVE_INFINITY,
): Promise<Map<string, (Standing & { proof: Proof })[]>> {
  const said = (await markDocuments.history(db, caseId))
    .filter(({ at }) => at <= asOf)
    .flatMap(({ by, body: { marks, state, note } }) =>
      marks.map(({ id, at }) => ({ id, state, proof: { at, by: by.name, note } })),
    );
  const rows = byId(await selectDatasets(db, 'id', new Set(idsOf(said))));
  const standing = Array.from(
    groupBy(said, ({ id }) => rows.get(id)?.rootId ?? id),
    ([id, own]) => {
      const since = own.slice(own.findLastIndex(({ state }) => state === 'waiting') + 1);
      return [id, since.map(({ state, proof }) => ({ state, proof }))] as const;
    },
  );
  return new Map(standing);
}

/** One that no event names any more, after an erasure of its name, stays in the case. */
async function findChosen(db: Reader, chosen: Name[]): Promise<{ ids: string[]; lost: DatasetHolding[] }> {
  const [ids, lost]: [string[], DatasetHolding[]] = [[], []];
  const unknown = { categories: [], holds: [], impersonal: false, identifiers: [], owner: null, activityIds: [] };
  for (const name of chosen) {
    const found = await findDataset(db, name).catch((error) =>
      error instanceof HttpError ? null : Promise.reject(error),
    );
    if (found) ids.push(found.id);
    else lost.push({ ...name, id: identifyDataset(name).id, system: name.namespace, ...unknown });
  }
  return { ids, lost };
}

/** The same for every reader, since a copy that is hidden from somebody still waits. Answers are redacted afterwards. */
export async function findOut(
  reader: Reader,
  id: string,
  stored: StoredCase,
  parts: RegisterParts,
): Promise<Knowledge> {
  const db = { ...reader, visibility: UNRESTRICTED };
  const { kind, subject, systems, from, to, receivedAt } = stored;
  const { catalogue } = parts.context;
  const { ids, lost } = await findChosen(db, stored.chosen);
  const named = [...ids, ...(systems.length > 0 ? await datasetsIn(db, catalogue, systems) : [])];
  const byGroup = subject && (kind === 'access' || stored.chosen.length + systems.length === 0);
  const about = byGroup
    ? await datasetsAbout(db, parts, subject, UNPAGED.limit)
    : { datasets: [], unplaced: { rows: [] } };
  const starts = [...new Set([...named, ...idsOf(about.datasets)])];
  const all = new Set(kind === 'erasure' ? (await reach(db, starts, 'downstream')).keys() : starts);
  const known = byId(about.datasets);
  const others = await holdingsOf(
    db,
    [...all].filter((one) => !known.has(one)),
    catalogue,
  );
  const holdings = [...sortByName([...about.datasets, ...others]), ...lost];
  const marks = await loadMarks(db, id);
  const marked = (one: string): Standing => marks.get(one)?.at(-1) ?? WAITING;
  const rest = { unplaced: about.unplaced.rows, otherSources: [], flows: [] };
  if (kind !== 'erasure') {
    const period = [from ? Date.parse(from) : 0, momentMs(to ?? receivedAt)] as const;
    const flows = kind === 'breach' ? await flowsAcross(db, starts, ...period) : [];
    return { ...rest, flows, datasets: holdings.map((one) => ({ ...one, ...marked(one.id), origin: true })) };
  }

  const fed = new Set(
    (await selectBundles(db, starts, 'input')).flatMap(({ input, output }) =>
      output.filter((one) => !input.includes(one)),
    ),
  );
  const origins = new Set([...ids, ...starts.filter((one) => !fed.has(one))]);
  const vouchings = [...marks].flatMap(([target, own]) =>
    own.flatMap(({ state, proof }) =>
      all.has(target) && state === 'confirmed' ? { target, at: Date.parse(proof.at), proof } : [],
    ),
  );
  const { proofs, otherSourceIds } = await clearedCopies(db, { origins, all }, vouchings);
  const standingOf = (one: string): Standing => {
    const [proof, word] = [proofs.get(one), marked(one)];
    if (proof && 'runId' in proof) return { state: 'cleared', proof };
    if (word.state === 'kept' || !all.has(one)) return word;
    return proof ? { state: 'confirmed', proof } : WAITING;
  };
  return {
    ...rest,
    otherSources: otherSourceIds.map(await resolveDatasets(db, otherSourceIds)).map(nameOf),
    datasets: holdings.map((one) => ({ ...one, ...standingOf(one.id), origin: origins.has(one.id) })),
  };
}
