import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { copyDatabase, hasMoved } from '@/db/sqlite/copy';
import { refuseFurtherEntries } from '@/db/sqlite/retire';
import type { Store } from '@/db/store';
import { databaseFile, databaseUrl, dataFolder, withDraft, withStore } from '@/lib/base/installation';
import { logFault } from '@/lib/base/log';
import { finishRebuild } from '@/lib/ingest/rebuild';
import { scrub } from './apply';

const SET_ASIDE = /^before-restore-\d+\.db$/;

/** The file stays, empty, so that a forgotten server goes on refusing events. */
function emptyMovedFile(): Promise<void> {
  return withDraft(databaseFile(), async (draft) => {
    await withStore(draft, (empty) => empty.transaction(refuseFurtherEntries));
    await copyDatabase(draft, databaseFile());
    await withStore(databaseFile(), (store) => store.scrub());
  });
}

/**
 * The copies of the database that Nachweis itself has left in the data folder. One set aside by a restore may hold what
 * nothing else does, so it is erased from. The others hold nothing new, and go.
 */
export async function eraseFromCopies(eraseFrom?: (copy: Store) => Promise<void>): Promise<string[]> {
  const names = await readdir(dataFolder()).catch((): string[] => []);
  const copies = names.filter(
    (name) => /^before-upgrade-.*\.(db|partial)$/.test(name) || (eraseFrom && SET_ASIDE.test(name)),
  );
  for (const name of copies) {
    const file = join(dataFolder(), name);
    const remove = (): Promise<unknown> =>
      Promise.all(['', '-wal', '-shm'].map((ending) => rm(file + ending, { force: true })));
    if (!SET_ASIDE.test(name)) await remove();
    else if (eraseFrom)
      await withStore(file, async (copy) => {
        await eraseFrom(copy);
        await finishRebuild(copy);
        await scrub(copy, 20);
      }).catch((error) => {
        logFault(`erasing from ${name}, which is deleted instead`, error);
        return remove();
      });
  }
  if (!databaseUrl() || !names.includes('nachweis.db') || !hasMoved(databaseFile())) return copies;
  await emptyMovedFile();
  return [...copies, 'nachweis.db'];
}
