import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readValue } from '@/db/queries/installation';
import type { Reader } from '@/db/store';
import { randomId, sha256 } from '@/lib/base/digest';
import { dataFolder } from '@/lib/base/installation';
import { DAY_MS } from '@/lib/base/time';

export type PartCache = (content: unknown, render: () => Promise<Buffer>) => Promise<Buffer>;

const KEPT_MS = 30 * DAY_MS;

const cacheFolder = (): string => join(dataFolder(), 'cache');

/** A rebuild starts a new folder. It may follow an erasure, and rendered parts hold names. */
export async function partsFolder(db: Reader): Promise<string> {
  return join(cacheFolder(), (await readValue(db, 'generation')) ?? 'first');
}

/** Each server has parts of its own to drop. */
export async function dropFormerParts(db: Reader): Promise<void> {
  const names = await readdir(cacheFolder()).catch(() => []);
  const current = await partsFolder(db);
  for (const path of names.map((name) => join(cacheFolder(), name)))
    if (path !== current) await rm(path, { recursive: true, force: true });
}

/** Keeps rendered parts under a hash of their content. `layout` names the code that renders them. */
export async function partCache(folder: string, layout: string): Promise<PartCache> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    const used = await stat(join(folder, name)).catch(() => null);
    if (used && used.mtimeMs < Date.now() - KEPT_MS) await rm(join(folder, name), { force: true });
  }
  return async (content, render) => {
    const file = join(folder, sha256(JSON.stringify([layout, content])));
    const kept = await readFile(file).catch(() => Buffer.alloc(0));
    // Each file starts with its own hash, so that a damaged one is rendered again rather than signed.
    if (kept.toString('latin1', 0, 64) === sha256(kept.subarray(64))) {
      await utimes(file, new Date(), new Date());
      return kept.subarray(64);
    }
    const bytes = await render();
    const draft = `${file}.${randomId()}`;
    await writeFile(draft, [sha256(bytes), bytes]);
    await rename(draft, file);
    return bytes;
  };
}
