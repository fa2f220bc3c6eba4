import type { Reader } from '@/db/store';
import { groupBy, pluck, required, sameJson, sortedSet } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HOUR_MS } from '@/lib/base/time';
import { describeDatasets } from '@/lib/lineage/datasets';
import { schemeOf } from '@/lib/openlineage/naming';
import { isRebuilding } from '@/lib/projections/projector';
import type { Connector, ConnectorKind } from '../connector';
import { HttpFault } from '../http';
import { faultOf, type Reading, takeIn } from '../made-events';
import { type PublishedEnd, publicationOf } from './publication';
import { type Workspace, workspaceOf } from './session';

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

async function wanted(db: Reader, connector: Connector): Promise<{ objects: Metadata[]; relationships: Made }> {
  const edges = await publicationOf(db, connector);
  const nameFor = ({ id, namespace, name }: Omit<PublishedEnd, 'external'>): string =>
    `nachweis_${(name === '/' ? namespace : name).slice(-60).replace(/\W+/g, '_')}_${sha256(connector.id + id).slice(0, 8)}`.toLowerCase();
  const endOf = (end: PublishedEnd): End =>
    end.external ? { external_metadata: { name: nameFor(end) } } : { table: { name: end.name } };
  const uses = groupBy(
    edges
      .flatMap(({ from, to, columns }) => [
        { end: from, columns: pluck(columns, 'source') },
        { end: to, columns: pluck(columns, 'target') },
      ])
      .filter(({ end }) => end.external),
    ({ end }) => end.id,
  );
  const outside = Array.from(uses.values(), (own) => required(own[0], 'end').end);
  const objects = (await describeDatasets(db, outside)).map((dataset) => ({
    name: nameFor(dataset),
    system_type: SYSTEM_TYPES[schemeOf(dataset.namespace) ?? ''] ?? 'OTHER',
    entity_type: dataset.type ?? 'dataset',
    columns: sortedSet((uses.get(dataset.id) ?? []).flatMap(({ columns }) => columns)),
    properties: { managed_by: connector.id, namespace: dataset.namespace, dataset: dataset.name },
  }));
  const relationships = edges.map(({ from, to, columns }) => [
    from.id + to.id,
    { source: endOf(from), target: endOf(to), columns },
  ]);
  return { objects, relationships: Object.fromEntries(relationships) };
}

const METADATA = 'lineage-tracking/external-metadata';
const LINEAGE = 'lineage-tracking/external-lineage';

const tolerating =
  (status: number) =>
  (error: unknown): Promise<null> =>
    error instanceof HttpFault && error.status === status ? Promise.resolve(null) : Promise.reject(error);

async function ownObjects(send: Workspace, connectorId: string): Promise<Map<string, Metadata>> {
  const own = new Map<string, Metadata>();
  for (let token: string | undefined = ''; token !== undefined; ) {
    const query: URLSearchParams = new URLSearchParams(token ? { page_token: token } : {});
    const page: { external_metadata?: Metadata[]; next_page_token?: string } = await send(
      'GET',
      `${METADATA}?${query}`,
    );
    for (const object of page.external_metadata ?? [])
      if (object.properties?.managed_by === connectorId) own.set(object.name, object);
    token = page.next_page_token || undefined;
  }
  return own;
}

async function unlink(send: Workspace, relationship: Relationship): Promise<void> {
  const ends = (['source', 'target'] as const).flatMap((side) =>
    Object.entries(relationship[side]).map(([kind, { name }]) => [
      `external_lineage_relationship.${side}.${kind}.name`,
      name,
    ]),
  );
  await send('DELETE', `${LINEAGE}?${new URLSearchParams(ends)}`).catch(tolerating(404));
}

/** One object that Databricks refuses, such as a table that is gone, holds up no other. */
async function push(place: string, write: () => Promise<unknown>): Promise<Reading> {
  try {
    await write();
    return { place, events: [] };
  } catch (error) {
    if (!(error instanceof HttpFault && [400, 403, 404].includes(error.status))) throw error;
    return { place, events: [], fault: faultOf(error) };
  }
}

const nameOf = (end: End): string => ('table' in end ? end.table : end.external_metadata).name;

/** It changes and removes only what it made itself, and adds nothing before somebody has released the list. */
export const unityCatalog: ConnectorKind<Made> = {
  needs: ['secret'],
  takes: ['clientId', 'pattern', 'beyond'],
  everyMs: HOUR_MS / 4,
  test: (turn) => workspaceOf(turn)('GET', `${METADATA}?page_size=1`),
  async step(turn) {
    const { store, connector } = turn;
    // Half-rebuilt projections would unpublish everything.
    const goal = await store.snapshot(async (db) => ((await isRebuilding(db)) ? null : wanted(db, connector)));
    if (!goal) return false;
    const send = workspaceOf(turn);
    const held = await ownObjects(send, connector.id);
    const made = { ...turn.cursor };
    const pushed: Reading[] = [];
    try {
      for (const [key, relationship] of Object.entries(made).filter(([key]) => !goal.relationships[key])) {
        await unlink(send, relationship);
        delete made[key];
      }
      const names = new Set(pluck(goal.objects, 'name'));
      for (const name of held.keys())
        if (!names.has(name)) await send('DELETE', `${METADATA}/${encodeURIComponent(name)}`).catch(tolerating(404));

      for (const object of goal.objects) {
        const { name, entity_type, columns: shown = [] } = held.get(object.name) ?? {};
        const columns = connector.released ? object.columns : object.columns.filter((one) => shown.includes(one));
        if (name ? entity_type === object.entity_type && sameJson(shown, columns) : !connector.released) continue;
        const [method, path] = name ? ['PATCH', `/${name}?update_mask=entity_type,columns`] : ['POST', ''];
        pushed.push(await push(object.name, () => send(method, METADATA + path, { ...object, columns })));
      }
      for (const [key, relationship] of Object.entries(connector.released ? goal.relationships : {})) {
        if (sameJson(made[key], relationship)) continue;
        const link = async (): Promise<void> => {
          const created = await send('POST', LINEAGE, relationship).catch(tolerating(409));
          if (!created) await send('PATCH', `${LINEAGE}?update_mask=columns`, relationship);
          made[key] = relationship;
        };
        pushed.push(await push(`${nameOf(relationship.source)} → ${nameOf(relationship.target)}`, link));
      }
    } catch (error) {
      if (!sameJson(made, turn.cursor ?? {})) await turn.save(made);
      throw error;
    }
    await takeIn(store, connector.id, pushed);
    await turn.save(made);
    return false;
  },
};
