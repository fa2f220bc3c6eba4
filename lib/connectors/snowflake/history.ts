import { selectEventsOfRuns } from '@/db/queries/events';
import { selectJobs } from '@/db/queries/jobs';
import type { Reader, Store } from '@/db/store';
import { groupBy, idsOf, required } from '@/lib/base/collections';
import { HOUR_MS, isoTime } from '@/lib/base/time';
import type { Named } from '@/lib/emit/compose';
import { jobIdOf } from '@/lib/lineage/identity';
import { resolveJob } from '@/lib/lineage/naming/resolve-name';
import { loadRules } from '@/lib/lineage/naming/rules';
import { foldNamespace } from '@/lib/openlineage/fold-systems';
import type { ConnectorKind, Turn } from '../connector';
import { type Counts, type Reading, readingOf, type Stretch, takeIn } from '../made-events';
import { cell, type TableRow, timeIn } from '../rows';
import { catchUp, type History, readInParts } from '../stretches';
import { isReference, placeOfReference, policiesMet, type Reference, readReference } from './references';
import { snowflakePartitions, snowflakeRows } from './session';
import { readStatement, runIdOf, type Statement } from './statements';
import { takeInTags } from './tags';

export const SNOWFLAKE_COLUMNS = ['query_id', 'tag_name', 'policy_name'];

const TIME = `'YYYY-MM-DD"T"HH24:MI:SS.FF3TZH:TZM'`;
const ENDED = 'q.end_time >= to_timestamp_tz(?) and q.end_time < to_timestamp_tz(?) and q.user_name <> ?';

// ACCESS_HISTORY can be pruned by a statement's start alone, and a statement may run for days.
const EARLIEST = `select to_varchar(min(q.start_time), ${TIME}) as start_time
from snowflake.account_usage.query_history q where ${ENDED}`;
// A successful statement waits for its ACCESS_HISTORY row. A failed one never gets one.
const STATEMENTS = `select q.query_id, to_varchar(q.start_time, ${TIME}) as start_time, to_varchar(q.end_time, ${TIME}) as end_time,
  q.user_name, q.query_text, q.query_tag, q.execution_status, q.error_message, a.direct_objects_accessed,
  a.base_objects_accessed, a.objects_modified, a.object_modified_by_ddl
from snowflake.account_usage.query_history q left join (
  select * from snowflake.account_usage.access_history
  where query_start_time >= to_timestamp_tz(?) and query_start_time < to_timestamp_tz(?)
) a on a.query_id = q.query_id
where ${ENDED} and (a.query_id is not null or upper(q.execution_status) in ('FAIL', 'INCIDENT'))
order by q.end_time, q.query_id`;
const TAGS = `select tag_name, tag_value, object_database, object_schema, object_name, column_name, domain
from snowflake.account_usage.tag_references where object_deleted is null`;
const POLICIES = `select policy_db, policy_schema, policy_name, policy_kind, policy_status, ref_database_name, ref_schema_name,
  ref_entity_name, ref_entity_domain, ref_column_name
from snowflake.account_usage.policy_references where policy_kind = 'MASKING_POLICY'`;

const namespaceOf = (account: string): string => foldNamespace(`snowflake://${account}`);

/** A slip counts only as the failed run of a job that is known. */
async function readStatements(db: Reader, namespace: string, rows: TableRow[]): Promise<Reading[]> {
  const byQuery = groupBy(rows.entries(), ([index, row]) => {
    const id = cell(row, 'query_id');
    return id ? `query ${id}` : `row ${index + 1}`;
  });
  const runIds = rows.flatMap((row) => cell(row, 'query_id') ?? []).map((id) => runIdOf(namespace, id));
  const stored = (await selectEventsOfRuns(db, runIds)).filter(({ jobNamespace }) => jobNamespace === namespace);
  const jobNames = new Map(stored.map(({ runId, jobName }) => [runId, jobName]));
  const readings: (Reading & Partial<Statement>)[] = Array.from(byQuery, ([place, own]) =>
    readingOf(place, () =>
      readStatement(
        namespace,
        own.map(([, row]) => row),
        jobNames,
      ),
    ),
  );
  const slips = readings.filter(({ isSlip }) => isSlip);
  if (slips.length === 0) return readings;
  const rules = await loadRules(db);
  const idOf = ({ job }: { job?: Named }): string => jobIdOf(resolveJob(required(job, 'job'), rules).name);
  const known = new Set([
    ...readings.filter(({ isSlip, events }) => !isSlip && events.length > 0).map(idOf),
    ...idsOf(await selectJobs(db, slips.map(idOf))),
  ]);
  return readings.map((one) => (one.isSlip && !known.has(idOf(one)) ? { ...one, events: [] } : one));
}

/** The references, and a reading for each row that gave none. */
function readReferences(rows: TableRow[]): { references: Reference[]; rest: Reading[] } {
  const references: Reference[] = [];
  const rest = rows.flatMap((row) => {
    const before = references.length;
    const reading = readingOf(placeOfReference(row), () => {
      references.push(...[readReference(row) ?? []].flat());
      return { events: [] };
    });
    return references.length > before ? [] : reading;
  });
  return { references, rest };
}

/** Takes in rows of ACCESS_HISTORY, QUERY_HISTORY, TAG_REFERENCES and POLICY_REFERENCES, apart or joined, in any order. */
export async function ingestSnowflake(
  store: Store,
  source: string,
  account: string,
  rows: TableRow[],
  allReferences: boolean = false,
): Promise<Counts> {
  const namespace = namespaceOf(account);
  const history = rows.filter((row) => !isReference(row));
  const { references, rest } = readReferences(rows.filter(isReference));
  const counts = await takeIn(store, source, [...(await readStatements(store, namespace, history)), ...rest]);
  // POLICY_REFERENCES tells of today, and a statement of its own time.
  const columnOf = ({ name, tag }: Reference): string => `${name} ${tag.key} ${tag.field}`;
  const listed = new Set(references.map(columnOf));
  const met = policiesMet(history).filter((one) => !listed.has(columnOf(one)));
  const tags = await takeInTags(store, source, namespace, [...references, ...met], allReferences);
  return { ...counts, stored: counts.stored + tags.stored, refusals: [...counts.refusals, ...tags.refusals] };
}

function historyOf(turn: Turn<number>): History {
  const { store, connector } = turn;
  const namespace = namespaceOf(String(connector.account));
  const read = async (stretch: Stretch): Promise<void> => {
    const to = isoTime(stretch.to);
    const ended = [isoTime(stretch.from), to, String(connector.user).toUpperCase()];
    const [earliest = {}] = await snowflakeRows(turn, EARLIEST, ...ended);
    if (!cell(earliest, 'start_time')) return;
    const from = isoTime(Date.parse(timeIn(earliest, 'start_time')) - HOUR_MS);
    const take = async (rows: TableRow[]): Promise<unknown> =>
      takeIn(store, connector.id, await readStatements(store, namespace, rows), stretch);
    // The two rows of a swap may lie in two partitions.
    let held: TableRow[] = [];
    for await (const partition of snowflakePartitions(turn, STATEMENTS, from, to, ...ended)) {
      const rows = [...held, ...partition];
      const last = rows.at(-1)?.query_id;
      held = rows.filter((row) => row.query_id === last);
      await take(rows.filter((row) => row.query_id !== last));
    }
    await take(held);
  };
  // ACCESS_HISTORY runs up to three hours late.
  return { lateMs: 4 * HOUR_MS, leastMs: HOUR_MS / 4, read };
}

export const snowflakeHistory: ConnectorKind<number> = {
  needs: ['account', 'user', 'warehouse', 'secret'],
  takes: ['since'],
  everyMs: HOUR_MS / 2,
  test: (turn) =>
    snowflakeRows(
      turn,
      'select query_id from snowflake.account_usage.access_history where query_start_time >= to_timestamp_tz(?) limit 1',
      isoTime(Date.now() - HOUR_MS),
    ),
  async step(turn) {
    const { store, connector } = turn;
    await catchUp(turn, historyOf(turn));
    const references = [...(await snowflakeRows(turn, TAGS)), ...(await snowflakeRows(turn, POLICIES))];
    await ingestSnowflake(store, connector.id, String(connector.account), references, true);
    return false;
  },
  readStretch: (turn, stretch) => readInParts(historyOf(turn), stretch),
};
