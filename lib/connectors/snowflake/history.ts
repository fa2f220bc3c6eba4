import { selectDatasets } from '@/db/queries/datasets';
import type { Reader, Store } from '@/db/store';
import { byId, groupBy, indexBy, isPresent, sameJson, sortBy } from '@/lib/base/collections';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import { compose } from '@/lib/emit/compose';
import { standingFacets, tagsIn } from '@/lib/lineage/datasets';
import { identifyDataset } from '@/lib/lineage/identity';
import type { Tag } from '@/lib/openlineage/event';
import { mapSaid } from '@/lib/openlineage/event';
import { canonicalNamespace } from '@/lib/openlineage/naming';
import type { ConnectorKind } from '../connector';
import { nextWindow } from '../connector';
import type { Tally } from '../made-events';
import { ingestMade } from '../made-events';
import type { TableRow } from '../rows';
import { cell, convertEach } from '../rows';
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

/** An event for each dataset whose tags or masking policies differ from those held. Tags that others sent stay. */
async function tagEvents(db: Reader, namespace: string, rows: TableRow[]): Promise<string[]> {
  const tagged = rows
    .filter((row) => cell(row, 'tag_name') && cell(row, 'object_schema') && !cell(row, 'object_deleted'))
    .map((row) => ({
      name: ['object_database', 'object_schema', 'object_name']
        .map((part) => storedColumn(cell(row, part) ?? ''))
        .join('.'),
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
  const byName = groupBy([...tagged, ...masked], ({ name }) => name);
  const members = byId(
    await selectDatasets(
      db,
      'id',
      [...byName.keys()].map((name) => identifyDataset({ namespace, name }).id),
    ),
  );
  const held = await standingFacets(db, [...members.values()], 'tags');
  const slot = ({ key, field }: Tag): string => `${key} ${field}`;

  return [...byName].flatMap(([name, own]) => {
    const before = sortBy(tagsIn(held.get(members.get(identifyDataset({ namespace, name }).id)?.rootId ?? '')), slot);
    const stated = indexBy(
      own.map(({ tag }) => tag),
      slot,
    );
    const tags = sortBy([...before.filter((tag) => !stated.has(slot(tag))), ...stated.values()], slot);
    if (sameJson(tags, before)) return [];
    return compose('snowflake-history', {
      eventTime: isoTime(Date.now()),
      dataset: {
        namespace,
        name,
        facets: { tags: { tags: tags.map((tag) => ({ ...tag, field: tag.field ?? undefined })) } },
      },
    });
  });
}

/** Takes in rows of ACCESS_HISTORY, QUERY_HISTORY and TAG_REFERENCES, apart or joined, in any order. */
export async function ingestSnowflake(store: Store, source: string, account: string, rows: TableRow[]): Promise<Tally> {
  const namespace = canonicalNamespace(`snowflake://${account}`);
  const statements = groupBy(
    rows.filter((row) => !('tag_name' in row)),
    (row) => `query ${cell(row, 'query_id') ?? 'without query_id'}`,
  );
  const { events, problems } = convertEach(statements, (own) => statementEvents(namespace, own));
  const tally = await ingestMade(store, source, [...events, ...(await tagEvents(store, namespace, rows))]);
  return { ...tally, refusals: [...problems, ...tally.refusals] };
}

export const snowflakeHistory: ConnectorKind<number> = {
  needs: ['account', 'user', 'warehouse', 'secret'],
  takes: ['since'],
  everyMs: HOUR_MS / 2,
  test: (turn) => snowflakeRows(turn, 'select query_id from snowflake.account_usage.access_history limit 1'),
  async step(turn) {
    const {
      store,
      connector: { id, account, user },
      save,
    } = turn;
    const { from, to, more } = nextWindow(turn, LATE_MS);
    const rows = [
      ...(await snowflakeRows(turn, STATEMENTS, isoTime(from), isoTime(to), String(user).toUpperCase())),
      ...(more ? [] : await snowflakeRows(turn, TAGS)),
    ];
    const { refusals } = await ingestSnowflake(store, id, String(account), rows);
    await save(to, [isoTime(to), ...refusals.slice(0, 1)].join('; '));
    return more;
  },
};
