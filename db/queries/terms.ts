import { and, asc, eq, min, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import { prepared } from '../prepared';
import { replacer } from '../row-writer';
import { terms, unplacedDatasets } from '../schema/read-models';
import type { Reader } from '../store';

export type TermRow = typeof terms.$inferSelect;

export const replaceTerms = replacer(terms, terms.ownerId);
export const replaceUnplaced = replacer(unplacedDatasets, unplacedDatasets.id);

const isOfKind = eq(terms.kind, sql.placeholder('kind'));

const ownersAmong = prepared((orm) =>
  orm
    .selectDistinct({ id: terms.ownerId })
    .from(terms)
    .where(and(isOfKind, among(terms.key, sql.placeholder('keys')))),
);

export async function selectOwners(db: Reader, kind: TermRow['kind'], keys: string[]): Promise<string[]> {
  return keys.length > 0 ? (await ownersAmong(db, { kind, keys })).map(({ id }) => id) : [];
}

// The index gives one owner of each term, so that only those rows are read.
const distinctTerms = prepared((orm) => {
  const { kind, key, ownerId } = terms;
  const first = orm
    .select({ kind, key, ownerId: min(ownerId).as('first_id') })
    .from(terms)
    .where(isOfKind)
    .groupBy(kind, key)
    .as('first');
  const own = alias(terms, 'own');
  return orm
    .select({ term: own.term })
    .from(first)
    .innerJoin(own, and(eq(own.ownerId, first.ownerId), eq(own.kind, first.kind), eq(own.key, first.key)));
});

export async function selectTerms(db: Reader, kind: TermRow['kind']): Promise<string[]> {
  return (await distinctTerms(db, { kind })).map(({ term }) => term);
}

export function selectUnplaced(db: Reader): Promise<(typeof unplacedDatasets.$inferSelect)[]> {
  return db.orm.select().from(unplacedDatasets).orderBy(asc(unplacedDatasets.namespace), asc(unplacedDatasets.name));
}
