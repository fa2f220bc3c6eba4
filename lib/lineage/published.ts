import { z } from 'zod';
import { selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { byId, required } from '@/lib/base/collections';
import { Refusal } from '@/lib/base/refusal';
import type { Actor } from '@/lib/evidence/acts';
import { recordAct } from '@/lib/evidence/acts';
import { collection } from '@/lib/evidence/documents';
import type { Name } from '@/lib/openlineage/naming';
import { namePattern } from '@/lib/openlineage/naming';
import { resolveDatasets } from './datasets';
import type { Identified } from './identity';
import { nameOf } from './identity';
import { pathFrom, reach } from './reach';

export const publicationSchema = z.strictObject({
  sources: z
    .array(z.string().trim().min(1))
    .max(1000)
    .describe('Namespaces, or namespace/name, with `*`. An empty list withdraws the declaration.'),
});

export const publicationDocuments = collection<{ dataset: Name; sources: string[] }>('published-dataset');

/** Walks upstream until it meets a listed source. Each path runs from an origin that is not listed down to the dataset. */
export async function undeclaredSources(db: Reader, datasetId: string, sources: string[]): Promise<Name[][]> {
  const patterns = sources.map(namePattern);
  const reached = await reach(db, [datasetId], 'upstream', {
    async onward(ids) {
      const listed = new Set(
        (await selectDatasets(db, 'rootId', ids))
          .filter((row) => patterns.some((fits) => fits(row)))
          .map((row) => row.rootId),
      );
      return ids.filter((id) => !listed.has(id));
    },
  });
  const resolve = await resolveDatasets(db, reached.keys());
  return [...reached]
    .filter(([, { last, via }]) => last && via)
    .map(([id]) => pathFrom(reached, id).map((one) => nameOf(resolve(one))));
}

export async function checkPublished(db: Reader): Promise<{ dataset: Name; undeclared: Name[][] }[]> {
  const declared = byId(await publicationDocuments.all(db));
  const checked = [];
  for (const { id, rootId } of await selectDatasets(db, 'id', declared.keys())) {
    const { dataset, sources } = required(declared.get(id), 'declaration').body;
    checked.push({ dataset, undeclared: await undeclaredSources(db, rootId, sources) });
  }
  return checked;
}

export async function publishDataset(
  store: Store,
  actor: Actor,
  dataset: Identified,
  { sources }: z.infer<typeof publicationSchema>,
): Promise<{ sources: string[] }> {
  if (dataset.environment) throw new Refusal(400, 'refusal.production-only');
  const change = publicationDocuments.change(
    dataset.id,
    sources.length > 0 ? { dataset: nameOf(dataset), sources } : null,
  );
  await store.transaction((tx) => recordAct(tx, actor, { action: 'dataset.publish', changes: [change] }));
  return { sources };
}
