import { selectDatasets } from '@/db/queries/datasets';
import { readValue, writeValue } from '@/db/queries/installation';
import type { Store } from '@/db/store';
import { groupBy, indexBy, pluck, sameJson, sortBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { isoTime } from '@/lib/base/time';
import { compose } from '@/lib/emit/compose';
import { sourceOfTool } from '@/lib/lineage/facet-sources';
import { resolveDataset } from '@/lib/lineage/naming/resolve-name';
import { loadRules } from '@/lib/lineage/naming/rules';
import { loadTags } from '@/lib/lineage/tags';
import type { Tag } from '@/lib/openlineage/event';
import { readTags } from '@/lib/openlineage/tags';
import { type Counts, type Reading, takeIn } from '../made-events';
import { MASKING, type Reference } from './references';

const PRODUCER = 'snowflake-history';

/** The tags of the account, its databases and its schemas, by their names. */
type Containers = Record<string, Tag[]>;

const isMasking = ({ key }: Tag): boolean => key === MASKING;
const textOf = ({ key, value, field }: Tag): string => JSON.stringify([key, value, field]);
const inOrder = (tags: Tag[]): Tag[] =>
  sortBy(uniqueBy(tags, textOf), textOf).map(({ key, value, field }) => ({ key, value, field }));
const inForce = (references: Reference[] = []): Tag[] =>
  references.filter(({ isVoid }) => !isVoid).map(({ tag }) => tag);

/** Of two tags with one key, the nearer one counts. */
function inherited(containers: Containers, name: string, own: Tag[]): Tag[] {
  const parts = name.match(/("([^"]|"")*"|[^."])+/g) ?? [];
  const nearestFirst = [2, 1, 0].flatMap((depth) => containers[parts.slice(0, depth).join('.')] ?? []);
  const overridden = new Set(own.filter(({ field }) => !field).map(({ key }) => key));
  return nearestFirst.filter(({ key }) => !overridden.has(key) && overridden.add(key));
}

/**
 * Sends an event for each dataset whose tags differ from those that Snowflake last gave. The references are all of an
 * object's tags and all of a column's policies, and if `complete` all of the account's.
 */
export async function takeInTags(
  store: Store,
  sourceId: string,
  namespace: string,
  references: Reference[],
  complete: boolean,
): Promise<Counts> {
  // Kept, since a table inherits from a schema that was tagged before anybody named the table.
  const kept = `inherited-tags:${namespace}` as const;
  const former: Containers = JSON.parse((await readValue(store, kept)) ?? '{}');
  const containers: Containers = complete ? {} : { ...former };
  const onContainers = references.filter(({ isContainer }) => isContainer);
  for (const [name, own] of groupBy(onContainers, ({ name }) => name)) containers[name] = inForce(own);

  const rules = await loadRules(store);
  // A table per day is one dataset, with the tags of all its days.
  const idOf = (name: string): string => resolveDataset({ namespace, name }, rules).dataset.id;
  const onTables = references.filter(({ isContainer }) => !isContainer);
  const stated = groupBy(onTables, ({ name }) => idOf(name));
  const known = (await selectDatasets(store, 'namespace', [namespace])).filter(({ environment }) => !environment);
  const existing = onTables.filter(({ isVoid }) => !isVoid);
  const names = indexBy(sortedSet([...pluck(known, 'name'), ...pluck(existing, 'name')]), idOf);
  const held = await loadTags(
    store,
    Array.from(names.keys(), (id) => ({ id, rootId: id })),
  );
  const source = sourceOfTool(`urn:nachweis:${PRODUCER}`);

  const readings = [...names].flatMap(([id, name]): Reading[] => {
    const before = inOrder((held.get(id) ?? []).filter((tag) => tag.source === source));
    const listed = pluck(stated.get(id) ?? [], 'tag');
    const wasInherited = new Set(inherited(former, name, []).map(textOf));
    const isReplaced = (tag: Tag): boolean =>
      listed.some((one) => (isMasking(tag) ? isMasking(one) && one.field === tag.field : !isMasking(one)));
    const staying = complete ? [] : before.filter((tag) => !isReplaced(tag) && !wasInherited.has(textOf(tag)));
    const own = [...staying, ...inForce(stated.get(id))];
    const tags = inOrder([...own, ...inherited(containers, name, own)]);
    if (sameJson(inOrder(readTags({ tags })), before)) return [];
    const facets = { tags: { tags: tags.map((tag) => ({ ...tag, field: tag.field ?? undefined })) } };
    const event = compose(PRODUCER, { eventTime: isoTime(Date.now()), dataset: { namespace, name, facets } });
    return [{ place: `tags of ${name}`, events: [event] }];
  });
  const counts = await takeIn(store, sourceId, readings);
  await store.transaction((tx) => writeValue(tx, kept, JSON.stringify(containers)));
  return counts;
}
