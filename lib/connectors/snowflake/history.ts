import { selectDatasets } from '@/db/queries/datasets';
import { selectTaggedBy } from '@/db/queries/facets';
import type { Reader, Store } from '@/db/store';
import { groupBy, indexBy, isPresent, sameJson, sortBy, sortedSet, uniqueBy } from '@/lib/base/collections';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { compose } from '@/lib/emit/compose';
import { sourceOfTool } from '@/lib/lineage/facet-sources';
import { resolveDataset } from '@/lib/lineage/naming/resolve-name';
import { loadRules } from '@/lib/lineage/naming/rules';
import { loadTags } from '@/lib/lineage/tags';
import { mapSaid, type Tag } from '@/lib/openlineage/event';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import { readTags } from '@/lib/openlineage/tags';
import { type ConnectorKind, nextWindow } from '../connector';
import { type Counts, ingestMade } from '../made-events';
import { cell, convertEach, type TableRow } from '../rows';
import { snowflakeRows } from './session';
import { objectsIn, statementEvents, storedColumn } from './statements';

export const SNOWFLAKE_COLUMNS = ['query_id', 'tag_name'];

/** ACCESS_HISTORY runs up to three hours late. */
const LATE_MS = 4 * HOUR_MS;
const TIME = `'YYYY-MM-DD"T"HH24:MI:SS.FF3TZH:TZM'`;

// A successful statement waits for its ACCESS_HISTORY row. A failed one never gets one.
const STATEMENTS = `select q.query_id, to_varchar(q.start_time, ${TIME}) as start_time, to_varchar(q.end_time, ${TIME}) as end_time,
  q.user_name, q.query_text, q.query_tag, q.execution_status, q.error_message, a.direct_objects_accessed,
  a.base_objects_accessed, a.objects_modified, a.object_modified_by_ddl, a.policies_referenced
from snowflake.account_usage.query_history q left join snowflake.account_usage.access_history a on a.query_id = q.query_id
where q.end_time >= to_timestamp_tz(?) and q.end_time < to_timestamp_tz(?) and q.user_name <> ?
  and (a.query_id is not null or upper(q.execution_status) in ('FAIL', 'INCIDENT'))`;
const TAGS = `select tag_name, tag_value, object_database, object_schema, object_name, column_name, domain
from snowflake.account_usage.tag_references where object_deleted is null and domain in ('TABLE', 'COLUMN')`;

const PRODUCER = 'snowflake-history';

const nameIn = (row: TableRow): string =>
  ['object_database', 'object_schema', 'object_name'].map((part) => storedColumn(cell(row, part) ?? '')).join('.');
const isMasking = ({ key }: Tag): boolean => key === 'masking_policy';

/**
 * An event for each dataset whose tags differ from those that Snowflake last gave. Its rows are all of a table's tags,
 * and if `complete` all of the account's. Masking policies come with statements, so they only ever add up.
 */
async function tagEvents(db: Reader, namespace: string, rows: TableRow[], complete: boolean): Promise<string[]> {
  const listed = rows.filter((row) => cell(row, 'tag_name') && cell(row, 'object_schema'));
  const tagged = listed
    .filter((row) => !cell(row, 'object_deleted'))
    .map((row) => ({
      name: nameIn(row),
      tag: {
        key: cell(row, 'tag_name')?.toLowerCase() ?? '',
        value: cell(row, 'tag_value') ?? '',
        field: mapSaid(cell(row, 'column_name'), storedColumn) ?? null,
      },
    }));
  const masked = objectsIn(rows, 'policies_referenced').flatMap(({ objectName: name, columns }) =>
    columns.filter(isPresent).flatMap(({ columnName, policies }) =>
      policies
        .filter(({ policyKind = 'MASKING' }) => policyKind.includes('MASKING'))
        .map(({ policyName }) => ({
          name,
          tag: { key: 'masking_policy', value: policyName, field: storedColumn(columnName) },
        })),
    ),
  );
  const rules = await loadRules(db);
  // A table per day is one dataset, with the tags of all its days.
  const idOf = (name: string): string => resolveDataset({ namespace, name }, rules).dataset.id;
  const stated = groupBy([...tagged, ...masked], ({ name }) => idOf(name));
  const source = sourceOfTool(`urn:nachweis:${PRODUCER}`);
  const earlier = complete ? await selectDatasets(db, 'id', await selectTaggedBy(db, source)) : [];
  const inFull = new Set(listed.map((row) => idOf(nameIn(row))));
  const names = indexBy(
    sortedSet([
      ...earlier.filter((row) => row.namespace === namespace && !row.environment).map((row) => row.name),
      ...listed.map(nameIn),
      ...masked.map(({ name }) => name),
    ]),
    idOf,
  );
  const owners = Array.from(names.keys(), (id) => ({ id, rootId: id }));
  const held = await loadTags(db, owners);
  const textOf = (tag: Tag): string => JSON.stringify(tag);
  const inOrder = (tags: Tag[]): Tag[] => {
    const bare = tags.map(({ key, value, field }) => ({ key, value, field }));
    return sortBy(uniqueBy(bare, textOf), textOf);
  };
  return [...names].flatMap(([id, name]) => {
    const before = inOrder((held.get(id) ?? []).filter((tag) => tag.source === source));
    const own = (stated.get(id) ?? []).map(({ tag }) => tag);
    const stays = (tag: Tag): boolean =>
      isMasking(tag) ? !own.some((one) => isMasking(one) && one.field === tag.field) : !complete && !inFull.has(id);
    const tags = inOrder([...before.filter(stays), ...own]);
    if (sameJson(inOrder(readTags({ tags })), before)) return [];
    const facets = { tags: { tags: tags.map((tag) => ({ ...tag, field: tag.field ?? undefined })) } };
    return compose(PRODUCER, { eventTime: isoTime(Date.now()), dataset: { namespace, name, facets } });
  });
}

/** Takes in rows of ACCESS_HISTORY, QUERY_HISTORY and TAG_REFERENCES, apart or joined, in any order. */
export async function ingestSnowflake(
  store: Store,
  source: string,
  account: string,
  rows: TableRow[],
  allTags: boolean = false,
): Promise<Counts> {
  const namespace = foldNamespace(`snowflake://${account}`);
  const statements = groupBy(
    rows.filter((row) => !('tag_name' in row)),
    (row) => `query ${cell(row, 'query_id') ?? 'without query_id'}`,
  );
  const { events, problems } = convertEach(statements, (own) => statementEvents(namespace, own));
  const counts = await ingestMade(store, source, [...events, ...(await tagEvents(store, namespace, rows, allTags))]);
  return { ...counts, refusals: [...problems, ...counts.refusals] };
}

export const snowflakeHistory: ConnectorKind<number> = {
  needs: ['account', 'user', 'warehouse', 'secret'],
  takes: ['since'],
  everyMs: HOUR_MS / 2,
  test: (turn) => snowflakeRows(turn, 'select query_id from snowflake.account_usage.access_history limit 1'),
  async step(turn) {
    const { store, connector, save } = turn;
    const { id, account, user } = connector;
    const { from, to, more } = nextWindow(turn, LATE_MS);
    const rows = [
      ...(await snowflakeRows(turn, STATEMENTS, isoTime(from), isoTime(to), String(user).toUpperCase())),
      ...(more ? [] : await snowflakeRows(turn, TAGS)),
    ];
    const { refusals } = await ingestSnowflake(store, id, String(account), rows, !more);
    await save(to, [isoTime(to), ...refusals.slice(0, 1)].join('; '));
    return more;
  },
};
