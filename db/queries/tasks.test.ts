import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { installation, temporaryFolder } from '@/lib/testing/installation';
import { onPostgres, runSql, settingsOf } from '../testing/engines';
import { selectConnectorStates } from './connectors';
import { selectDueTasks } from './tasks';

const released = (name) => gunzipSync(readFileSync(`cli/testing/releases/0.1.0/${name}.gz`));

const WAITING = `
  delete from commit_checks;
  insert into exports (id, request, status, progress, attempts, leased_until, actor_id, actor_name, created_at) values
    ('queued', '{}', 'queued', 0, 0, 0, '', '', 1), ('killed', '{}', 'rendering', 9, 1, 7, '', '', 2), ('failed', '{}', 'failed', 0, 1, 0, '', '', 3);
  insert into deliveries (id, channel_id, notice, status, attempts, created_at, due_at) values
    ('retried', '', '{}', 'queued', 4, 1, 5), ('delivered', '', '{}', 'delivered', 1, 1, 5);
  insert into commit_checks (id, "commit", namespace, outcomes, attempts, due_at) values
    ('open', '', '', '[]', 2, 6), ('settled', '', '', '[]', 1, null);
  insert into connector_states (id, "cursor", attempts, due_at) values
    ('connector-a', '41', 3, 8), ('connector-removed', null, 0, 9007199254740991), ('marquez-cli', '7', 0, 0)`;

it('what waited in the queues of release 0.1.0 still waits', async () => {
  const folder = temporaryFolder();
  settingsOf(folder, 'blank');
  if (onPostgres)
    runSql(
      folder,
      `${released('postgres.sql')}; create table nachweis_state as select 1 as format, 0::bigint as commits`,
    );
  else writeFileSync(join(folder, 'nachweis.db'), released('nachweis.db'));
  runSql(folder, WAITING);

  const { store } = installation(folder);
  const due = async (kind) =>
    (await selectDueTasks(store, kind, 9)).map(({ id, attempts, dueAt }) => [id, attempts, dueAt].join());
  expect(await due('export')).toEqual(['queued,0,1', 'killed,1,2']);
  expect(await due('delivery')).toEqual(['retried,4,5']);
  expect(await due('commit-check')).toEqual(['open,2,6']);
  expect(await due('connector')).toEqual(['connector-a,3,8']);
  expect(new Set((await selectConnectorStates(store)).map(({ cursor }) => cursor))).toEqual(new Set([41, null, 7]));
});
