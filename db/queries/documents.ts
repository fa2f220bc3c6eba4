import {
  and,
  asc,
  desc,
  eq,
  getTableColumns,
  gt,
  gte,
  inArray,
  isNotNull,
  lte,
  max,
  type Placeholder,
  type SQL,
  sql,
} from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among, perEngine } from '../dialect';
import { forEachRow, prepared } from '../prepared';
import { inserter } from '../row-writer';
import { documents } from '../schema/evidence';
import { formerIds } from '../schema/lineage';
import type { Orm, Reader, Transaction } from '../store';

export type DocumentRow = typeof documents.$inferSelect;

const insertDocuments = inserter(documents);
const supersede = forEachRow<DocumentRow>((orm) =>
  orm
    .update(documents)
    .set({ latest: false })
    .where(
      and(
        eq(documents.kind, sql.placeholder('kind')),
        eq(documents.id, sql.placeholder('id')),
        eq(documents.latest, true),
      ),
    ),
);

export async function appendRevisions(tx: Transaction, rows: DocumentRow[]): Promise<void> {
  await supersede(tx, rows);
  await insertDocuments(tx, rows);
}

const inOrder = (orm: Orm, kind: string | Placeholder, ...filters: (SQL | undefined)[]) =>
  orm
    .select()
    .from(documents)
    .where(and(eq(documents.kind, kind), ...filters))
    .orderBy(asc(documents.position), asc(documents.id));

const isLatest = eq(documents.latest, true);
const allLatest = prepared((orm) => inOrder(orm, sql.placeholder('kind'), isLatest));
const latestAmong = prepared((orm) =>
  inOrder(orm, sql.placeholder('kind'), isLatest, among(documents.id, sql.placeholder('ids'))),
);

// As the index `documents_by_dataset` has it. PostgreSQL's JSON functions refuse a text that holds a NUL,
// and its planner takes a regular expression for cheap and runs it on every row.
const datasetId = perEngine({
  sqlite: sql`json_extract(${documents.body}, '$.datasetId')`,
  postgres: sql`left(split_part(split_part(${documents.body}, '"datasetId":"', 2), '"', 1), 64)`,
});
const latestAbout = prepared((orm) =>
  inOrder(orm, sql.placeholder('kind'), isLatest, among(datasetId, sql.placeholder('ids'))),
);

function isNewestAt({ orm }: Reader, asOf: number): SQL {
  const then = alias(documents, 'earlier');
  const revision = orm
    .select({ revision: max(then.revision) })
    .from(then)
    .where(and(eq(then.kind, documents.kind), eq(then.id, documents.id), lte(then.at, asOf)));
  return sql`${documents.revision} = ${revision}`;
}

/** The newest revision of each document, now or at `asOf`. Removals are included. */
export async function selectDocuments(
  db: Reader,
  kind: string,
  { ids, asOf }: { ids?: Iterable<string>; asOf?: number },
): Promise<DocumentRow[]> {
  const some = ids && [...ids];
  if (some?.length === 0) return [];
  if (asOf === undefined) return some ? latestAmong(db, { kind, ids: some }) : allLatest(db, { kind });
  return inOrder(db.orm, kind, isNewestAt(db, asOf), some && among(documents.id, some));
}

/** The same of the documents whose `datasetId` is one of these. */
export function selectDocumentsAbout(db: Reader, kind: string, ids: string[], asOf?: number): Promise<DocumentRow[]> {
  return asOf === undefined
    ? latestAbout(db, { kind, ids })
    : inOrder(db.orm, kind, among(datasetId, ids), isNewestAt(db, asOf));
}

/** The id of the document of this kind that was written last. */
export async function selectLastId(db: Reader, kind: string): Promise<string | undefined> {
  const [last] = await db.orm
    .select({ id: documents.id })
    .from(documents)
    .where(and(eq(documents.kind, kind), isLatest))
    .orderBy(desc(documents.position))
    .limit(1);
  return last?.id;
}

export function selectRevisions(db: Reader, kind: string, id: string): Promise<DocumentRow[]> {
  return db.orm
    .select()
    .from(documents)
    .where(and(eq(documents.kind, kind), eq(documents.id, id)))
    .orderBy(asc(documents.revision));
}

/** The revisions written by a range of the log, as stored. `misflagged` is 1 where `latest` is not what it should be. */
export function selectDocumentsBetween(
  db: Reader,
  after: number,
  through: number,
): Promise<(Omit<DocumentRow, 'latest'> & { misflagged: number })[]> {
  const { latest, ...columns } = getTableColumns(documents);
  const superseded = sql`exists (select 1 from documents newer where newer.kind = documents.kind and newer.id = documents.id and newer.revision > documents.revision)`;
  return db.orm
    .select({
      ...columns,
      body: sql`coalesce(${documents.body}, 'null')`,
      misflagged: sql<number>`case when (${latest} = 1) = ${superseded} then 1 else 0 end`,
    })
    .from(documents)
    .where(and(gt(documents.position, after), lte(documents.position, through)));
}

const latestBodies = prepared((orm) =>
  orm
    .select({ kind: documents.kind, body: documents.body })
    .from(documents)
    .where(and(among(documents.kind, sql.placeholder('kinds')), isLatest, isNotNull(documents.body)))
    .orderBy(asc(documents.position), asc(documents.id)),
);

/** Oldest first. */
export function selectLatestBodies(db: Reader, kinds: string[]): Promise<{ kind: string; body: unknown }[]> {
  return latestBodies(db, { kinds });
}

const formerAmong = prepared((orm) => {
  const followed = orm
    .select({ id: formerIds.id })
    .from(formerIds)
    .where(among(formerIds.currentId, sql.placeholder('ids')));
  return orm
    .select({ id: documents.id })
    .from(documents)
    .where(and(eq(documents.kind, sql.placeholder('kind')), isLatest, inArray(documents.id, followed)));
});

/** The ids of the documents that were written about any of these ids under a former one. */
export async function selectFormerDocumentIds(
  db: Reader,
  kind: string,
  currentIds: Iterable<string>,
): Promise<string[]> {
  return (await formerAmong(db, { kind, ids: [...currentIds] })).map(({ id }) => id);
}

/** What the log's entries after a position did to documents that were there already. */
export function selectChangesAfter(db: Reader, position: number): Promise<{ before: unknown; after: unknown }[]> {
  const earlier = alias(documents, 'earlier');
  const precedes = eq(earlier.revision, sql`${documents.revision} - 1`);
  return db.orm
    .select({ before: earlier.body, after: documents.body })
    .from(documents)
    .innerJoin(earlier, and(eq(earlier.kind, documents.kind), eq(earlier.id, documents.id), precedes))
    .where(gt(documents.position, position));
}

/** For an erasure alone. The database refuses it unless the audit event at `position` was erased. */
export async function replaceBodies(
  tx: Transaction,
  position: number,
  changes: Pick<DocumentRow, 'kind' | 'id' | 'body'>[],
): Promise<void> {
  for (const { kind, id, body } of changes) {
    const written = and(eq(documents.kind, kind), eq(documents.id, id), eq(documents.position, position));
    await tx.orm.update(documents).set({ body }).where(written);
  }
}

/** Who did what to one kind of document within a period, without the bodies. */
export function selectActions(
  db: Reader,
  kind: string,
  actions: string[],
  from: number,
  to: number,
): Promise<Pick<DocumentRow, 'id' | 'action' | 'at'>[]> {
  const { id, action, at } = documents;
  return db.orm
    .select({ id, action, at })
    .from(documents)
    .where(and(eq(documents.kind, kind), among(action, actions), gte(at, from), lte(at, to)));
}

/** Each document as it last stood, also if it has been removed since. */
export async function selectLastBodies(
  db: Reader,
  kind: string,
  ids: string[],
): Promise<{ id: string; body: unknown }[]> {
  const { id, body, revision } = documents;
  const later = alias(documents, 'later');
  const last = db.orm
    .select({ revision: max(later.revision) })
    .from(later)
    .where(and(eq(later.kind, kind), eq(later.id, id), isNotNull(later.body)));
  return db.orm
    .select({ id, body })
    .from(documents)
    .where(and(eq(documents.kind, kind), among(id, ids), eq(revision, last)));
}
