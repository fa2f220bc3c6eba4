import { existsSync } from 'node:fs';
import { copyTables } from '@/db/copy-tables';
import { logSize } from '@/db/queries/log';
import { refuseFurtherEntries } from '@/db/sqlite/retire';
import type { Reader } from '@/db/store';
import { sameJson } from '@/lib/base/collections';
import { currentStore, databaseFile, databaseUrl, dataFolder, openStore } from '@/lib/base/installation';
import { checkSecret } from '@/lib/base/secrets';
import type { Head } from '@/lib/evidence/verify-log';
import { currentHead } from '@/lib/export/signing/checkpoint';

/** Fills the PostgreSQL database with an installation's rows, all or none. It never overwrites a log. */
export async function fillPostgres(from: Reader): Promise<Head> {
  await checkSecret(from);
  return currentStore().transaction(async (tx) => {
    if ((await logSize(tx)) > 0)
      throw new Error(
        'The PostgreSQL database holds an evidence log already. Name an empty one in NACHWEIS_DATABASE_URL.',
      );
    await copyTables(from, tx);
    const source = await currentHead(from);
    const copy = await currentHead(tx);
    if (!sameJson(source, copy)) throw new Error('The copy’s log differs from the original. Nothing was changed.');
    return copy;
  });
}

/** Moves the data folder's installation to PostgreSQL. The file stays, and takes no more entries. */
export async function moveToPostgres(): Promise<Head> {
  if (!databaseUrl()) throw new Error('Name the PostgreSQL database in NACHWEIS_DATABASE_URL.');
  if (!existsSync(databaseFile())) throw new Error(`${dataFolder()} holds no database.`);

  const source = openStore(databaseFile());
  // Under the file's write lock, so that nothing is added behind the copy.
  return source
    .transaction(async (tx) => {
      await refuseFurtherEntries(tx);
      return fillPostgres(tx);
    })
    .finally(() => source.close());
}
