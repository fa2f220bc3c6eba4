import { z } from 'zod';
import { type DatasetRow, selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { pluck, sortedSet } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { patternSchema } from '@/lib/base/pattern';
import type { Actor } from '@/lib/evidence/audit-events';
import { recordAct } from '@/lib/evidence/audit-events';
import type { Revision } from '@/lib/evidence/documents';
import { collection } from '@/lib/evidence/documents';
import { namePattern } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import { nameSchema } from '@/lib/openlineage/naming';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { resolveDatasets } from '../datasets';
import type { Identified } from '../identity';
import { nameOf } from '../identity';
import { followNames, standingWord } from '../naming/former-ids';
import { pathFrom, reach } from './reach';

export const publicationSchema = z.strictObject({
  sources: z
    .array(patternSchema)
    .max(1000)
    .describe('Namespaces, or namespace/name, with `*`. An empty list withdraws the declaration.'),
});

const storedPublicationSchema = z.object({ dataset: nameSchema, sources: z.array(z.string()) });
type Publication = z.infer<typeof storedPublicationSchema>;

export const publicationDocuments = collection(
  'published-dataset',
  storedPublicationSchema.transform(withoutSecretsIn),
);

/** For each row that sources were declared for, under its name or a former one: all those declarations, and the one that stands. */
async function loadPublications(
  db: Reader,
): Promise<{ row: DatasetRow; all: Revision<Publication>[]; sources: string[] }[]> {
  const declared = await followNames(db, await publicationDocuments.all(db), ({ id }) => id);
  return (await selectDatasets(db, 'id', declared.keys())).map((row) => {
    const statements = declared.get(row.id) ?? [];
    return { row, all: pluck(statements, 'item'), sources: standingWord(statements)?.body.sources ?? [] };
  });
}

export async function permittedSources(db: Reader, rootId: string): Promise<string[]> {
  return sortedSet((await loadPublications(db)).flatMap(({ row, sources }) => (row.rootId === rootId ? sources : [])));
}

/** Walks upstream until it meets a listed source. Each path runs from an origin that is not listed down to the dataset. */
export async function undeclaredSources(db: Reader, datasetId: string, sources: string[]): Promise<Name[][]> {
  const patterns = sources.map(namePattern);
  const reached = await reach(db, [datasetId], 'upstream', {
    async onward(ids) {
      const rows = await selectDatasets(db, 'rootId', ids);
      const listed = new Set(rows.filter((row) => patterns.some((fits) => fits(row))).map((row) => row.rootId));
      return ids.filter((id) => !listed.has(id));
    },
  });
  const resolve = await resolveDatasets(db, reached.keys());
  return [...reached]
    .filter(([, { last, via }]) => last && via)
    .map(([id]) => pathFrom(reached, id).map((one) => nameOf(resolve(one))));
}

export async function checkPublished(db: Reader): Promise<{ rootId: string; dataset: Name; undeclared: Name[][] }[]> {
  const checked = [];
  for (const { row, sources } of await loadPublications(db)) {
    const undeclared = await undeclaredSources(db, row.rootId, sources);
    checked.push({ rootId: row.rootId, dataset: nameOf(row), undeclared });
  }
  return checked;
}

export async function publishDataset(
  store: Store,
  actor: Actor,
  dataset: Identified,
  { sources }: z.infer<typeof publicationSchema>,
): Promise<{ sources: string[] }> {
  if (dataset.environment) throw new HttpError(400, 'refusal.production-only');
  const publication = sources.length > 0 ? { dataset: nameOf(dataset), sources } : null;
  const change = publicationDocuments.change(dataset.id, publication);
  await store.transaction(async (tx) => {
    const earlier = (await loadPublications(tx)).flatMap(({ row, all }) => (row.rootId === dataset.id ? all : []));
    const changes = [...earlier.map(({ id }) => publicationDocuments.change(id, null)), change];
    await recordAct(tx, actor, { action: 'dataset.publish', changes });
  });
  return { sources };
}
