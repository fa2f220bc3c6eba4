import { and, asc, eq, inArray, or, type SQL, sql } from 'drizzle-orm';
import type { SQLiteColumn } from 'drizzle-orm/sqlite-core';
import { among, contains } from '../dialect';
import { type Rows, selectPage } from '../paging';
import { forEachRow, prepared } from '../prepared';
import { selector } from '../row-reader';
import { inserter, KEEP_EXISTING, upserter } from '../row-writer';
import { datasets, namespaces, renames, spellings, symlinks } from '../schema/lineage';
import type { Reader, Transaction } from '../store';
import { inEnvironment, isVisible, type NameFilter } from './scope';

export type DatasetRow = typeof datasets.$inferSelect;
export type RenameRow = typeof renames.$inferSelect;
export type SymlinkRow = typeof symlinks.$inferSelect;
export type NamespaceRow = typeof namespaces.$inferSelect;

export const putDatasets = upserter(
  datasets,
  [datasets.id],
  [
    datasets.name,
    datasets.firstSeen,
    datasets.lastSeen,
    datasets.writtenAt,
    datasets.overwrittenAt,
    datasets.droppedAt,
    datasets.renamedAt,
    datasets.vacatedAt,
  ],
);
export const insertRenames = inserter(renames, KEEP_EXISTING);
export const insertSymlinks = inserter(symlinks, KEEP_EXISTING);
export const insertNamespaces = inserter(namespaces, KEEP_EXISTING);

const datasetsBy = {
  id: selector(datasets, datasets.id),
  rootId: selector(datasets, datasets.rootId),
  likeness: selector(datasets, datasets.likeness),
  namespace: selector(datasets, datasets.namespace),
};

export function selectDatasets(
  db: Reader,
  by: keyof typeof datasetsBy,
  values: Iterable<string>,
): Promise<DatasetRow[]> {
  return datasetsBy[by](db, values);
}

export function selectAllDatasets(db: Reader, environment: string | null = null): Promise<DatasetRow[]> {
  return db.orm.select().from(datasets).where(inEnvironment(datasets.environment, environment));
}

export const selectRenames = selector(renames, renames.fromId);

// A literal, so that the partial index is used.
const reusedIds = prepared((orm) =>
  orm.select({ id: datasets.id }).from(datasets).where(sql`reused = 1`).orderBy(datasets.id),
);

export async function selectReusedIds(db: Reader): Promise<string[]> {
  return (await reusedIds(db)).map(({ id }) => id);
}

/** What was written under these names is noted again, with each use of them. */
export async function markReused(tx: Transaction, ids: string[]): Promise<void> {
  const never = { writtenAt: null, overwrittenAt: null, droppedAt: null };
  await tx.orm
    .update(datasets)
    .set({ reused: true, ...never })
    .where(among(datasets.id, ids));
}

export function selectSymlinks(db: Reader, datasetIds: Iterable<string>): Promise<SymlinkRow[]> {
  return db.orm.select().from(symlinks).where(among(symlinks.datasetId, datasetIds));
}

export function selectNamespaces(db: Reader): Promise<NamespaceRow[]> {
  return db.orm.select().from(namespaces).orderBy(asc(namespaces.namespace));
}

export const setRoots = forEachRow<Pick<DatasetRow, 'id' | 'rootId'>>((orm) =>
  orm
    .update(datasets)
    .set({ rootId: sql`${sql.placeholder('rootId')}` })
    .where(eq(datasets.id, sql.placeholder('id'))),
);

/** In the namespace, in the name, or across both as pages print them, with one slash between. */
function isNamedWith({ namespace, name }: Record<'namespace' | 'name', SQLiteColumn>, text: string): SQL | undefined {
  return or(
    contains(name, text),
    contains(text.includes('/') ? sql`${namespace} || '/' || ltrim(${name}, '/')` : namespace, text),
  );
}

/** One row per dataset. A filter matches any of its names. */
export async function pageOfDatasets(
  db: Reader,
  { q, namespace, folded, environment }: NameFilter & { folded?: string },
  afterId: string | undefined,
  limit: number,
): Promise<Rows<DatasetRow>> {
  const spelt = (text: string) =>
    db.orm.select({ id: spellings.datasetId }).from(spellings).where(isNamedWith(spellings, text));
  // Read once, for the page and for its total.
  const matching =
    (q || namespace) &&
    (await db.orm
      .select({ id: datasets.rootId })
      .from(datasets)
      .where(
        and(
          namespace ? among(datasets.namespace, [namespace, folded ?? namespace]) : undefined,
          q ? or(isNamedWith(datasets, q), inArray(datasets.id, spelt(q))) : undefined,
        ),
      ));
  const filter = and(
    eq(datasets.id, datasets.rootId),
    inEnvironment(datasets.environment, environment),
    isVisible(db, datasets.namespace),
    matching
      ? among(
          datasets.id,
          matching.map(({ id }) => id),
        )
      : undefined,
  );
  const after = afterId
    ? sql`(namespace, name) > (select namespace, name from datasets where id = ${afterId})`
    : undefined;
  return selectPage(db, datasets, filter, [asc(datasets.namespace), asc(datasets.name)], { limit, after });
}
