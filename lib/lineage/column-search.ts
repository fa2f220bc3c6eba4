import { selectDatasets } from '@/db/queries/datasets';
import { selectSchemaOwners } from '@/db/queries/facets';
import type { Reader } from '@/db/store';
import { pluck, sortBy } from '@/lib/base/collections';
import type { Identified } from './identity';
import { loadSchemas } from './schemas';
import { visible } from './visibility';

const MOST_DATASETS = 500;

/** Columns by a part of their name, the closest first. */
export async function findColumns(db: Reader, text: string): Promise<{ dataset: Identified; column: string }[]> {
  const owners = await selectDatasets(db, 'id', await selectSchemaOwners(db, text, MOST_DATASETS));
  const members = await selectDatasets(db, 'rootId', pluck(owners, 'rootId'));
  const schemas = await loadSchemas(db, members);
  const found = visible(db, members)
    .filter(({ environment }) => !environment)
    .flatMap(({ id, namespace, name }) =>
      pluck(schemas.get(id) ?? [], 'name')
        .filter((column) => column.toLowerCase().includes(text.toLowerCase()))
        .map((column) => ({ dataset: { id, namespace, name }, column })),
    );
  return sortBy(
    found,
    ({ column }) => column.length,
    ({ dataset }) => dataset.name,
  );
}
