import { and, eq, gt, lt, or, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { among, contains } from '../dialect';
import { prepared } from '../prepared';
import { selector } from '../row-reader';
import type { RowWriter } from '../row-writer';
import { excluded, storedInserter } from '../row-writer';
import { facets } from '../schema/lineage';
import type { Reader, Transaction } from '../store';

export type FacetRow = typeof facets.$inferSelect;

const isLater = gt(excluded(facets.stamp), facets.stamp);
const isEarlier = lt(excluded(facets.firstSeen), facets.firstSeen);
const newIf = (condition: SQL, column: SQLiteColumn): SQL =>
  sql`case when ${condition} then ${excluded(column)} else ${column} end`;

/** As it is stored: its body is JSON text, which is written out once for the digest and the row. */
export type FacetUpdate = Omit<FacetRow, 'body' | 'deleted'> & { body: string | null; deleted: number };

/** Keeps whichever of the stored and the given facet has the later stamp. */
export const mergeFacets: RowWriter<FacetUpdate> = storedInserter(facets, {
  target: [facets.ownerId, facets.name, facets.variant],
  set: {
    stamp: newIf(isLater, facets.stamp),
    lastSeen: newIf(isLater, facets.lastSeen),
    eventId: newIf(isLater, facets.eventId),
    deleted: newIf(isLater, facets.deleted),
    body: newIf(isLater, facets.body),
    firstSeen: newIf(isEarlier, facets.firstSeen),
  },
  setWhere: or(isLater, isEarlier),
});

const facetsNamed = prepared((orm) =>
  orm
    .select()
    .from(facets)
    .where(and(among(facets.ownerId, sql.placeholder('ownerIds')), among(facets.name, sql.placeholder('names')))),
);

export function selectFacets(db: Reader, ownerIds: Iterable<string>, names: string[]): Promise<FacetRow[]> {
  return facetsNamed(db, { ownerIds: [...ownerIds], names });
}

export const selectAllFacets = selector(facets, facets.ownerId);

export async function deleteFacets(tx: Transaction, ownerIds: string[]): Promise<void> {
  await tx.orm.delete(facets).where(among(facets.ownerId, ownerIds));
}

/** Datasets with a schema in which the text stands anywhere. */
export async function selectSchemaOwners(db: Reader, text: string, limit: number): Promise<string[]> {
  const rows = await db.orm
    // As an expression, so that SQLite reads the table in its own order and not in that of the key.
    .selectDistinct({ id: sql<string>`${facets.ownerId} || ''` })
    .from(facets)
    .where(and(eq(facets.name, 'schema'), contains(facets.body, text)))
    .limit(limit);
  return rows.map(({ id }) => id);
}
