import { and, eq, not, or } from 'drizzle-orm';
import { alias } from 'drizzle-orm/sqlite-core';
import { among } from '../dialect';
import { datasets, jobSpellings, jobs, spellings } from '../schema/lineage';
import type { Reader } from '../store';

const root = alias(datasets, 'root');

/** Every name and spelling of what lies in these namespaces, and which of the names something outside them has too. */
export async function selectHiddenNames(
  db: Reader,
  hidden: string[],
): Promise<{ names: { namespace: string; name: string }[]; shared: Set<string> }> {
  const isHidden = or(among(datasets.namespace, hidden), among(root.namespace, hidden));
  const ofRoot = eq(root.id, datasets.rootId);
  const from = (table: typeof datasets | typeof spellings | typeof jobs | typeof jobSpellings) =>
    db.orm.select({ namespace: table.namespace, name: table.name }).from(table);
  const names = [
    ...(await from(datasets).innerJoin(root, ofRoot).where(isHidden)),
    ...(await from(spellings)
      .innerJoin(datasets, eq(datasets.id, spellings.datasetId))
      .innerJoin(root, ofRoot)
      .where(isHidden)),
    ...(await from(jobs).where(among(jobs.namespace, hidden))),
    ...(await from(jobSpellings).innerJoin(jobs, eq(jobs.id, jobSpellings.jobId)).where(among(jobs.namespace, hidden))),
  ];
  const texts = names.map(({ name }) => name);
  const shared = [
    ...(await from(datasets).where(
      and(among(datasets.name, texts), eq(datasets.id, datasets.rootId), not(among(datasets.namespace, hidden))),
    )),
    ...(await from(jobs).where(and(among(jobs.name, texts), not(among(jobs.namespace, hidden))))),
  ];
  return { names, shared: new Set(shared.map(({ name }) => name)) };
}
