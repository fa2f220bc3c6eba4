import { createReadStream, existsSync, fdatasyncSync } from 'node:fs';
import { mkdir, open, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { copyTables } from '@/db/copy-tables';
import { readValue, writeValue } from '@/db/queries/installation';
import { copyDatabase, damageIn } from '@/db/sqlite/copy';
import {
  currentStore,
  databaseFile,
  databaseUrl,
  dataFolder,
  hasDatabase,
  withDraft,
  withStore,
} from '@/lib/base/installation';
import { keyFileIn, masterSecret } from '@/lib/base/secrets';
import { keepJournal, readJournal, replayErasures } from '@/lib/erasure/journal';
import { COMMAND_LINE, recordAct } from '@/lib/evidence/audit-events';
import { fault } from '@/lib/evidence/verify-entries';
import type { Head } from '@/lib/evidence/verify-log';
import { currentHead } from '@/lib/export/signing/checkpoint';
import type { Check } from '@/lib/export/verifying/report';
import { check } from '@/lib/export/verifying/report';
import { verifyInstallation } from '@/lib/export/verifying/verify-installation';
import { fillPostgres } from './move';

/** The copy is a SQLite file on either engine, and so restores to either. */
async function copyLive(draft: string): Promise<void> {
  if (databaseUrl())
    return withStore(draft, (copy) => currentStore().snapshot((db) => copy.transaction((tx) => copyTables(db, tx))));
  const growing = await open(draft, 'r+');
  // Gigabytes flushed at the end would hold up the server's commits to the same disk.
  await copyDatabase(databaseFile(), draft, () => fdatasyncSync(growing.fd)).finally(() => growing.close());
}

/** One file with everything, keys included. It appears whole or not at all. With NACHWEIS_SECRET, that stays outside. */
export async function backUp(target: string): Promise<Head> {
  if (!hasDatabase()) throw new Error(`${dataFolder()} holds no database.`);
  if (resolve(target).startsWith(databaseFile()) || resolve(target) === keyFileIn(dataFolder()))
    throw new Error('That is one of the live files. Name another.');
  return withDraft(target, async (draft) => {
    await copyLive(draft);
    const head = await withStore(draft, (copy) =>
      copy.transaction(async (tx) => {
        if (!process.env.NACHWEIS_SECRET) await writeValue(tx, 'backup-secret', masterSecret());
        return currentHead(tx);
      }),
    );
    const file = await open(draft, 'r+');
    await file.sync().finally(() => file.close());
    await rename(draft, target);
    return head;
  });
}

async function replaceDatabase(draft: string, checks: Check[]): Promise<void> {
  const live = databaseFile();
  const aside = join(dataFolder(), `before-restore-${Date.now()}.db`);
  if (!existsSync(live)) return rename(draft, live);
  if (damageIn(live)) {
    for (const ending of ['', '-wal', '-shm'])
      if (existsSync(live + ending)) await rename(live + ending, aside + ending);
    await rename(draft, live);
  } else {
    await backUp(aside);
    // Through SQLite, so that a running server carries on with the restored data.
    await copyDatabase(draft, live);
  }
  checks.push(check('open', 'verify.setAside', { file: aside }));
}

/** Verifies a copy of the backup first, and erases from it what has been erased since. If that throws, nothing was replaced. */
export async function restore(source: string, checks: Check[], erasures?: string): Promise<void> {
  await mkdir(dataFolder(), { recursive: true, mode: 0o700 });
  if (!databaseUrl() && hasDatabase() && !damageIn(databaseFile())) await withStore(databaseFile(), keepJournal);
  const journal = await readJournal(erasures);
  await withDraft(join(dataFolder(), 'restore'), async (draft) => {
    await writeFile(draft, createReadStream(source));
    const damage = damageIn(draft);
    if (damage) throw fault('verify.damaged', { cause: damage });
    const secret = await withStore(draft, async (copy) => {
      await verifyInstallation(copy, [], checks);
      checks.push(
        journal
          ? check('holds', 'verify.erasedAgain', { count: await replayErasures(copy, journal) })
          : check('open', 'verify.noErasures'),
      );
      return copy.transaction(async (tx) => {
        const held = await readValue(tx, 'backup-secret');
        await writeValue(tx, 'backup-secret', undefined);
        await recordAct(tx, COMMAND_LINE, { action: 'backup.restore' });
        return held;
      });
    });
    if (databaseUrl()) return void (await withStore(draft, (copy) => copy.snapshot(fillPostgres)));
    await replaceDatabase(draft, checks);
    if (secret) await writeFile(keyFileIn(dataFolder()), secret, { mode: 0o600, flush: true });
  });
}
