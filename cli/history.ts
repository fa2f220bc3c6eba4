import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import type { Command } from 'commander';
import type { Store } from '@/db/store';
import { DATABRICKS_COLUMNS, ingestDatabricks } from '@/lib/connectors/databricks/lineage';
import type { Counts } from '@/lib/connectors/made-events';
import { backfillNow } from '@/lib/connectors/marquez/backfill';
import type { TableRow } from '@/lib/connectors/rows';
import { readRows } from '@/lib/connectors/rows';
import { ingestSnowflake, SNOWFLAKE_COLUMNS } from '@/lib/connectors/snowflake/history';
import { locally, print, warn } from './local';

async function importRows(
  files: string[],
  telling: string[],
  take: (store: Store, rows: TableRow[]) => Promise<Counts>,
): Promise<void> {
  let rows: TableRow[] = [];
  for (const file of files)
    rows = rows.concat(
      await readFile(file)
        .then((bytes) => readRows(file.endsWith('.gz') ? gunzipSync(bytes) : bytes, telling))
        .catch((error: Error) => Promise.reject(new Error(`${file}: ${error.message}`))),
    );
  await locally(async (store) => {
    const { stored, duplicates, leftOut, refusals } = await take(store, rows);
    for (const refusal of refusals) warn(refusal);
    print(`${stored} stored, ${duplicates} already stored, ${refusals.length} refused.`);
    if (leftOut > 0) print(`${leftOut} left out, since they say nothing about data.`);
    if (refusals.length > 0) process.exitCode = 1;
  });
}

export function historyCommands(program: Command): void {
  program
    .command('import-snowflake')
    .description(
      'load exports of ACCESS_HISTORY, QUERY_HISTORY, TAG_REFERENCES and POLICY_REFERENCES (CSV or JSON); give one period’s files together',
    )
    .requiredOption('--account <org-account>', 'the account, as in snowflake://ORG-ACCOUNT')
    .argument('<file...>')
    .action((files: string[], { account }: { account: string }) =>
      importRows(files, SNOWFLAKE_COLUMNS, (store, rows) => ingestSnowflake(store, 'snowflake', account, rows)),
    );
  program
    .command('import-databricks')
    .description('load exports of system.access.table_lineage and column_lineage (CSV or JSON)')
    .requiredOption('--workspace <host>', 'the workspace’s host name')
    .argument('<file...>')
    .action((files: string[], { workspace }: { workspace: string }) =>
      importRows(files, DATABRICKS_COLUMNS, (store, rows) => ingestDatabricks(store, 'databricks', workspace, rows)),
    );
  program
    .command('import-marquez')
    .description('copy a Marquez server’s events, carrying on where it last stopped; MARQUEZ_API_KEY is sent if set')
    .argument('<url>')
    .action((url: string) =>
      locally(async (store) => {
        const unread = await backfillNow(store, url, process.env.MARQUEZ_API_KEY, print);
        if (unread > 0) warn(`${unread} could not be read. The Sources page lists them.`);
      }),
    );
}
