import { and, eq } from 'drizzle-orm';
import { among } from '../dialect';
import type { RowWriter } from '../row-writer';
import { inserter } from '../row-writer';
import { facets } from '../schema/lineage';
import type { Reader, Transaction } from '../store';

export type FacetRow = typeof facets.$inferSelect;

const ofLater = (column: string): string =>
  `${column} = case when excluded.stamp > facets.stamp then excluded.${column} else facets.${column} end`;

/** Its body is JSON text: events share the bodies that they have in common, and each is written out once. */
export type FacetUpdate = Omit<FacetRow, 'body'> & { body: string | null };

/** Keeps whichever of the stored and the given facet has the later stamp. */
export const mergeFacets: RowWriter<FacetUpdate> = inserter(
  facets,
  `on conflict (owner_id, name, variant) do update set ${['stamp', 'last_seen', 'event_id', 'deleted', 'body'].map(ofLater)},
     first_seen = case when excluded.first_seen < facets.first_seen then excluded.first_seen else facets.first_seen end
   where excluded.stamp > facets.stamp or excluded.first_seen < facets.first_seen`,
  ['body'],
);

export function selectFacets(db: Reader, ownerIds: Iterable<string>, names?: string[]): Promise<FacetRow[]> {
  return db.orm
    .select()
    .from(facets)
    .where(and(among(facets.ownerId, ownerIds), names && among(facets.name, names)));
}

export async function deleteFacets(tx: Transaction, ownerIds: string[]): Promise<void> {
  await tx.orm.delete(facets).where(among(facets.ownerId, ownerIds));
}

/** The jobs and datasets that this source has ever tagged. */
export async function selectTaggedBy(db: Reader, source: string): Promise<string[]> {
  const rows = await db.orm
    .selectDistinct({ id: facets.ownerId })
    .from(facets)
    .where(and(eq(facets.name, 'tags'), eq(facets.source, source)));
  return rows.map(({ id }) => id);
}
