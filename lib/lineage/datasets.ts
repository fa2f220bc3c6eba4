import { z } from 'zod';
import { type DatasetRow, pageOfDatasets, selectDatasets } from '@/db/queries/datasets';
import { selectFacets } from '@/db/queries/facets';
import type { NameFilter } from '@/db/queries/scope';
import { selectSpellings } from '@/db/queries/spellings';
import type { Reader } from '@/db/store';
import { byId, groupBy, idsOf, indexBy, required, sortByFields, uniqueBy } from '@/lib/base/collections';
import { HttpError } from '@/lib/base/http-error';
import { keysetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoTime, isoTimeOrNull, laterTime } from '@/lib/base/time';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import {
  canonicalNamespace,
  impliedType,
  type Name,
  nameSchema,
  nameWithoutSecrets,
  schemeOf,
} from '@/lib/openlineage/naming';
import { sentBy } from './facet-sources';
import { type Identified, identifyDataset, nameOf } from './identity';
import { currentIds } from './naming/former-ids';
import { resolveDataset } from './naming/resolve-name';
import { loadRules } from './naming/rules';
import { loadSchemas } from './schemas';
import { loadTags } from './tags';
import { isHidden } from './visibility';

export const datasetSchema = nameSchema.extend({
  id: z.string(),
  type: z
    .string()
    .nullable()
    .describe('As reported, or as its scheme implies: table, view, file, topic, model, dashboard…'),
  droppedAt: z.string().nullable(),
  overwrittenAt: z.string().nullable(),
  aliases: z.array(nameSchema).describe('Its other spellings. Of a long series, the last hundred.'),
  moreAliases: z.int().describe('How many are left out; see `/datasets/{id}/spellings`'),
  fields: z.array(z.object({ name: z.string(), type: z.string().nullable(), description: z.string().nullable() })),
  tags: z.array(z.object({ key: z.string(), value: z.string(), field: z.string().nullable(), eventId: z.string() })),
  firstSeen: z.string(),
  lastSeen: z.string(),
});
export type Dataset = z.infer<typeof datasetSchema>;

export function sortByName<T extends Name>(items: Iterable<T>): T[] {
  return sortByFields(items, 'namespace', 'name');
}

/** From any dataset id to the dataset that it is a name of. */
export async function resolveDatasets(db: Reader, ids: Iterable<string>): Promise<(id: string) => Identified> {
  const rows = byId(await selectDatasets(db, 'id', new Set(ids)));
  const unread = [...rows.values()].map((row) => row.rootId).filter((id) => !rows.has(id));
  for (const root of await selectDatasets(db, 'id', unread)) rows.set(root.id, root);
  return (id) => {
    const root = required(rows.get(required(rows.get(id), 'dataset').rootId), 'dataset');
    return { id: root.id, ...nameOf(root) };
  };
}

/** The row of the first of these ids that has one. */
export async function firstDataset(db: Reader, ids: string[]): Promise<DatasetRow | undefined> {
  const rows = byId(await selectDatasets(db, 'id', ids));
  return ids.map((id) => rows.get(id)).find(Boolean);
}

/** The dataset with this name, in any of its spellings. A hidden one is as unknown as one that does not exist. */
export async function findDataset(db: Reader, name: Name): Promise<Identified> {
  const { id } = identifyDataset(name);
  const folded = async (): Promise<string[]> => {
    const { dataset, aliases } = resolveDataset(name, await loadRules(db));
    return [...(await currentIds(db, id)), dataset.id, ...aliases.map((alias) => identifyDataset(alias).id)];
  };
  const row = (await firstDataset(db, [id])) ?? (await firstDataset(db, await folded()));
  const dataset = row ? await rootOf(db, row) : await findWithoutHost(db, name);
  if (!dataset || isHidden(db, name, dataset)) throw unknownDataset(name);
  return dataset;
}

const rootOf = async (db: Reader, { id }: DatasetRow): Promise<Identified> => (await resolveDatasets(db, [id]))(id);

/** A table that only a dbt manifest has named so, which gave no host. */
async function findWithoutHost(db: Reader, name: Name): Promise<Identified | undefined> {
  const namespace = foldNamespace(canonicalNamespace(name.namespace));
  const hostless = resolveDataset({ ...name, namespace: `${schemeOf(namespace)}://` }, await loadRules(db)).dataset;
  const row = await firstDataset(db, [hostless.id]);
  const root = row && (await rootOf(db, row));
  return root && [namespace, hostless.namespace].includes(root.namespace) ? root : undefined;
}

export function unknownDataset(sent: Name): HttpError {
  const { namespace, name } = nameWithoutSecrets(sent);
  return new HttpError(404, 'notFound.dataset', { namespace, name });
}

export const SPELLINGS_SHOWN = 100;

export async function describeDatasets(db: Reader, roots: Identified[]): Promise<Dataset[]> {
  const members = await selectDatasets(db, 'rootId', idsOf(roots));
  const groups = groupBy(members, (row) => row.rootId);
  const ids = idsOf(members);
  const spellings = groupBy(await selectSpellings(db, 'dataset', ids, SPELLINGS_SHOWN), (row) => row.ownerId);
  const schemas = await loadSchemas(db, members);
  const tags = await loadTags(db, members);
  const rootIds = new Map(members.map((row) => [row.id, row.rootId]));
  const types = indexBy(sentBy(await selectFacets(db, ids, ['datasetType'])), (row) => rootIds.get(row.ownerId));
  const notShown = (id: string): number => Math.max(0, (spellings.get(id)?.[0]?.total ?? 0) - SPELLINGS_SHOWN);
  return roots.map((root) => {
    const group = groups.get(root.id) ?? [];
    const spelledAs = ({ id, environment }: DatasetRow): Name[] =>
      (spellings.get(id) ?? []).map((one) => ({ ...one, environment }));
    const names = group.flatMap((row) => [row, ...spelledAs(row)]).map(nameOf);
    const latest = (time: 'writtenAt' | 'overwrittenAt'): number | null =>
      group.reduce((last: number | null, row) => laterTime(last, row[time]), null);
    // Dropping a former name, such as a swapped-out copy, does not drop the dataset.
    const dropped = group.find(({ id }) => id === root.id)?.droppedAt ?? null;
    return {
      id: root.id,
      ...nameOf(root),
      type: (types.get(root.id)?.body as string | null) ?? impliedType(root.namespace),
      droppedAt: isoTimeOrNull(dropped !== null && dropped >= (latest('writtenAt') ?? dropped) ? dropped : null),
      overwrittenAt: isoTimeOrNull(latest('overwrittenAt')),
      aliases: sortByName(uniqueBy(names, (name) => JSON.stringify(name))).filter(
        (one) => one.name !== root.name || one.namespace !== root.namespace,
      ),
      moreAliases: group.reduce((sum, { id }) => sum + notShown(id), 0),
      fields: (schemas.get(root.id) ?? []).map((field) =>
        db.visibility.freeText ? field : { ...field, description: null },
      ),
      tags: uniqueBy(tags.get(root.id) ?? [], ({ key, value, field }) => JSON.stringify([key, value, field])).map(
        ({ key, value, field, eventId }) => ({ key, value, field, eventId }),
      ),
      firstSeen: isoTime(group.reduce((first, row) => Math.min(first, row.firstSeen), Number.POSITIVE_INFINITY)),
      lastSeen: isoTime(group.reduce((last, row) => Math.max(last, row.lastSeen), Number.NEGATIVE_INFINITY)),
    };
  });
}

export function listDatasets(
  db: Reader,
  { limit, cursor, namespace, ...rest }: PageQuery & NameFilter,
): Promise<Page<Dataset>> {
  const filter = {
    ...rest,
    environment: otherEnvironment(rest.environment),
    namespace: namespace && canonicalNamespace(namespace),
    folded: namespace && foldNamespace(canonicalNamespace(namespace)),
  };
  return keysetPage(
    limit,
    (rows) => pageOfDatasets(db, filter, cursor, rows),
    (row) => row.id,
    (rows) => describeDatasets(db, rows),
  );
}
