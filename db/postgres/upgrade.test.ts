import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { finishUpgrade } from '@/lib/ingest/rebuild';
import { event } from '@/lib/testing/events';
import { installation, temporaryFolder } from '@/lib/testing/installation';
import { runSql, settingsOf } from '../testing/engines';

const RELEASED = `${gunzipSync(readFileSync('cli/testing/releases/0.1.0/postgres.sql.gz'))};
  create table nachweis_state as select 1 as format, 7::bigint as commits`;

const DEFINITIONS = `
  select concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable, column_default)
    from information_schema.columns where table_schema = current_schema()
  union all select replace(indexdef, schemaname || '.', '') from pg_indexes where schemaname = current_schema()
  union all select definition from pg_views where schemaname = current_schema()
  union all select proname from pg_proc where pronamespace = current_schema()::regnamespace
  union all select pg_get_triggerdef(t.oid, true) from pg_trigger t join pg_class c on c.oid = tgrelid
    where relnamespace = current_schema()::regnamespace
  order by 1`;

it('a database of release 0.1.0 keeps its log, and ends up as a new one is', async () => {
  const fresh = installation();
  await fresh.send(event('START', { inputs: ['raw'] }), event('COMPLETE', { outputs: ['clean'] }));
  const folder = temporaryFolder();
  settingsOf(folder, 'blank');
  runSql(folder, RELEASED);
  for (const table of ['log', 'events']) {
    const rows = runSql(fresh.folder, `select json_agg(one) from ${table} one`);
    runSql(folder, `insert into ${table} select * from json_populate_recordset(null::${table}, $$${rows}$$)`);
  }

  const upgraded = installation(folder);
  await finishUpgrade(upgraded.store, () => {});
  expect(await upgraded.api('GET /runs')).toMatchObject([{ state: 'COMPLETE' }]);
  for (const route of ['GET /events', 'GET /runs', 'GET /datasets'])
    expect(await upgraded.api(route)).toEqual(await fresh.api(route));
  expect(runSql(folder, DEFINITIONS)).toBe(runSql(fresh.folder, DEFINITIONS));
});
