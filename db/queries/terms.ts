import { and, asc, eq, min, or, sql } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import type { Rows } from '../paging';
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

const { id, system, namespace, name } = unplacedDatasets;

/** Those that lie in one of these systems, or have one of these ids. */
export async function selectUnplacedIds(db: Reader, systems: string[], ids: string[]): Promise<string[]> {
  if (systems.length + ids.length === 0) return [];
  const rows = await db.orm
    .select({ id })
    .from(unplacedDatasets)
    .where(or(among(system, systems), among(id, ids)));
  return rows.map((row) => row.id);
}

/** The first by name of those with none of these ids. */
export async function pageOfUnplaced(
  db: Reader,
  except: string[],
  limit: number,
): Promise<Rows<{ namespace: string; name: string }>> {
  const others = sql`not (${among(id, except)})`;
  const rows = await db.orm
    .select({ namespace, name })
    .from(unplacedDatasets)
    .where(others)
    .orderBy(asc(namespace), asc(name))
    .limit(limit);
  return { rows, total: rows.length < limit ? rows.length : await db.orm.$count(unplacedDatasets, others) };
}
