import { asc, count, desc, lte, sql } from 'drizzle-orm';
import { among } from '../dialect';
import type { Rows } from '../paging';
import { prepared } from '../prepared';
import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING } from '../row-writer';
import { formerIds, jobSpellings, spellings } from '../schema/lineage';
import type { Reader } from '../store';

export type SpellingRow = typeof spellings.$inferSelect;
export type FormerIdRow = typeof formerIds.$inferSelect;

export const insertSpellings = inserter(spellings, KEEP_EXISTING);
export const insertJobSpellings = inserter(jobSpellings, KEEP_EXISTING);
export const insertFormerIds = inserter(formerIds, KEEP_EXISTING);

export const selectFormerIds = selector(formerIds, formerIds.id);
export const selectPredecessors = selector(formerIds, formerIds.currentId);
export const selectJobSpellingsById = selector(jobSpellings, jobSpellings.id);

const spellingsAmong = prepared((orm) =>
  orm
    .select({ id: spellings.id })
    .from(spellings)
    .where(among(spellings.id, sql.placeholder('ids'))),
);

export async function selectKnownSpellingIds(db: Reader, ids: Iterable<string>): Promise<Set<string>> {
  return new Set((await spellingsAmong(db, { ids: [...ids] })).map(({ id }) => id));
}

const OWNERS = { dataset: [spellings, spellings.datasetId], job: [jobSpellings, jobSpellings.jobId] } as const;

export interface Spelt {
  ownerId: string;
  namespace: string;
  name: string;
  /** How many spellings the owner has in all. */
  total: number;
}

/** The last `limit` spellings of each owner, by name. */
export function selectSpellings(
  db: Reader,
  kind: keyof typeof OWNERS,
  ownerIds: Iterable<string>,
  limit: number,
): Promise<Spelt[]> {
  const [table, owner] = OWNERS[kind];
  const ranked = db.orm
    .select({
      ownerId: sql<string>`${owner}`.as('owner_id'),
      namespace: table.namespace,
      name: table.name,
      total: sql<number>`count(*) over (partition by ${owner})`.as('total'),
      place: sql`row_number() over (partition by ${owner} order by ${desc(table.name)}, ${table.namespace})`.as(
        'place',
      ),
    })
    .from(table)
    .where(among(owner, ownerIds))
    .as('ranked');
  return db.orm
    .select({ ownerId: ranked.ownerId, namespace: ranked.namespace, name: ranked.name, total: ranked.total })
    .from(ranked)
    .where(lte(ranked.place, limit));
}

export async function pageOfSpellings(
  db: Reader,
  kind: keyof typeof OWNERS,
  ownerIds: string[],
  offset: number,
  limit: number,
): Promise<Rows<Pick<Spelt, 'namespace' | 'name'>>> {
  const [table, owner] = OWNERS[kind];
  const spelt = db.orm
    .selectDistinct({ namespace: table.namespace, name: table.name })
    .from(table)
    .where(among(owner, ownerIds))
    .as('spelt');
  const [counted] = await db.orm.select({ total: count() }).from(spelt);
  const rows = await db.orm
    .select()
    .from(spelt)
    .orderBy(asc(spelt.name), asc(spelt.namespace))
    .limit(limit)
    .offset(offset);
  return { rows, total: counted?.total ?? 0 };
}
