import { selectColumnEdgesOf, selectEdgesOf } from '@/db/queries/edges';
import type { Reader } from '@/db/store';
import { groupBy, pluck, sameJson, sortBy, sortedSet } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HOUR_MS } from '@/lib/base/time';
import { describeDatasets, resolveDatasets } from '@/lib/lineage/datasets';
import { ioSetsInForce } from '@/lib/lineage/graph/in-force';
import type { Identified } from '@/lib/lineage/identity';
import { namePattern } from '@/lib/openlineage/name-pattern';
import { type Name, schemeOf } from '@/lib/openlineage/naming';
import { isRebuilding } from '@/lib/projections/projector';
import type { Connector, ConnectorKind, Turn } from '../connector';
import { bearer, call, HttpFault } from '../http';
import { catalogNamespace } from './lineage';

interface Metadata {
  name: string;
  system_type: string;
  entity_type: string;
  columns: string[];
  properties: Record<string, string>;
}

type End = { table: { name: string } } | { external_metadata: { name: string } };
interface Relationship {
  source: End;
  target: End;
  columns: { source: string; target: string }[];
}

/** The relationships that this connector made, by their two ends. */
type Made = Record<string, Relationship>;

const SYSTEM_TYPES: Record<string, string> = {
  snowflake: 'SNOWFLAKE',
  postgres: 'POSTGRESQL',
  mysql: 'MYSQL',
  oracle: 'ORACLE',
  kafka: 'KAFKA',
  mongodb: 'MONGODB',
};

async function wanted(
  db: Reader,
  { id, url, pattern }: Connector,
): Promise<{ objects: Metadata[]; relationships: Made }> {
  const ioSets = (await ioSetsInForce(db, null, undefined)).map((one) => one.id);
  const all = await selectEdgesOf(db, ioSets);
  const datasetIds = all.flatMap(({ from, to }) => [from, to]);
  const resolve = await resolveDatasets(db, datasetIds);
  const fits = namePattern(pattern ?? '*');
  const home = catalogNamespace(url);
  const isOutside = (dataset: Name): boolean => dataset.namespace !== home;
  const edges = all.filter(
    ({ from, to }) => from !== to && [from, to].map(resolve).some(isOutside) && [from, to].map(resolve).some(fits),
  );
  const nameFor = (dataset: Identified): string =>
    `nachweis_${dataset.name.slice(-60).replace(/\W+/g, '_')}_${sha256(id + dataset.id).slice(0, 8)}`.toLowerCase();
  const endOf = (dataset: Identified): End =>
    isOutside(dataset) ? { external_metadata: { name: nameFor(dataset) } } : { table: { name: dataset.name } };
  const columns = groupBy(await selectColumnEdgesOf(db, ioSets), ({ from, to }) => from + to);

  const ends = sortedSet(edges.flatMap(({ from, to }) => [from, to])).map(resolve);
  const outside = await describeDatasets(db, ends.filter(isOutside));
  const objects = outside.map((dataset) => ({
    name: nameFor(dataset),
    system_type: SYSTEM_TYPES[schemeOf(dataset.namespace) ?? ''] ?? 'OTHER',
    entity_type: dataset.type ?? 'dataset',
    columns: pluck(dataset.fields, 'name'),
    properties: { managed_by: id, namespace: dataset.namespace, dataset: dataset.name },
  }));
  const relationships = edges.map(({ from, to }) => {
    const mapped = (columns.get(from + to) ?? []).flatMap(({ fromColumn, toColumn }) =>
      toColumn ? { source: fromColumn, target: toColumn } : [],
    );
    const ordered = sortBy(mapped, (one) => `${one.target} ${one.source}`);
    return [from + to, { source: endOf(resolve(from)), target: endOf(resolve(to)), columns: ordered }];
  });
  return { objects, relationships: Object.fromEntries(relationships) };
}

const api = ({ connector, secret }: Turn<Made>, method: string, path: string, body?: object): ReturnType<typeof call> =>
  call(`${connector.url}/api/2.0/lineage-tracking/${path}`, method, bearer(secret), body);
const tolerating =
  (status: number) =>
  (error: unknown): Promise<null> =>
    error instanceof HttpFault && error.status === status ? Promise.resolve(null) : Promise.reject(error);

async function ownObjects(turn: Turn<Made>): Promise<Map<string, Metadata>> {
  const own = new Map<string, Metadata>();
  for (let token: string | undefined = ''; token !== undefined; ) {
    const query: URLSearchParams = new URLSearchParams(token ? { page_token: token } : {});
    const { text } = await api(turn, 'GET', `external-metadata?${query}`);
    const page: { external_metadata?: Metadata[]; next_page_token?: string } = JSON.parse(text);
    for (const object of page.external_metadata ?? [])
      if (object.properties?.managed_by === turn.connector.id) own.set(object.name, object);
    token = page.next_page_token || undefined;
  }
  return own;
}

/** Publishes the datasets and edges outside Databricks. It changes and removes only what it made itself. */
export const unityCatalog: ConnectorKind<Made> = {
  needs: ['secret'],
  takes: ['pattern'],
  everyMs: HOUR_MS / 4,
  test: (turn) => api(turn, 'GET', 'external-metadata?page_size=1'),
  async step(turn) {
    // Half-rebuilt projections would unpublish everything.
    const goal = await turn.store.snapshot(async (db) =>
      (await isRebuilding(db)) ? null : wanted(db, turn.connector),
    );
    if (!goal) return false;
    const { objects, relationships } = goal;
    const held = await ownObjects(turn);
    const made = { ...turn.cursor };
    try {
      for (const object of objects) {
        const { name, entity_type, columns = [] } = held.get(object.name) ?? {};
        if (!name) await api(turn, 'POST', 'external-metadata', object);
        else if (entity_type !== object.entity_type || !sameJson(columns, object.columns))
          await api(turn, 'PATCH', `external-metadata/${name}?update_mask=entity_type,columns`, object);
        held.delete(object.name);
      }
      for (const [key, relationship] of Object.entries(relationships)) {
        if (sameJson(made[key], relationship)) continue;
        const created = await api(turn, 'POST', 'external-lineage', relationship).catch(tolerating(409));
        if (!created) await api(turn, 'PATCH', 'external-lineage?update_mask=columns', relationship);
        made[key] = relationship;
      }
      for (const [key, relationship] of Object.entries(made).filter(([key]) => !relationships[key])) {
        const ends = (['source', 'target'] as const).flatMap((side) =>
          Object.entries(relationship[side]).map(([kind, { name }]) => [
            `external_lineage_relationship.${side}.${kind}.name`,
            name,
          ]),
        );
        await api(turn, 'DELETE', `external-lineage?${new URLSearchParams(ends)}`).catch(tolerating(404));
        delete made[key];
      }
      for (const name of held.keys())
        await api(turn, 'DELETE', `external-metadata/${encodeURIComponent(name)}`).catch(tolerating(404));
    } catch (error) {
      if (!sameJson(made, turn.cursor ?? {})) await turn.save(made);
      throw error;
    }
    await turn.save(made);
    return false;
  },
};
