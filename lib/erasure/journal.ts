import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { forgetTexts, selectErasedEntries, selectErasedHistory } from '@/db/queries/erasure';
import { selectExports, updateExport } from '@/db/queries/exports';
import { selectHistoryRows } from '@/db/queries/history';
import { readValue } from '@/db/queries/installation';
import { selectAuditEvents, selectEntries } from '@/db/queries/log';
import type { Reader, Store } from '@/db/store';
import { byId, idsOf, indexBy, pluck, uniqueBy } from '@/lib/base/collections';
import { dataFolder, withDraft } from '@/lib/base/installation';
import type { TextMatcher } from '@/lib/base/text-matcher';
import { COMMAND_LINE, recordAct, SYSTEM } from '@/lib/evidence/audit-events';
import { parseAuditEvent, withdrawalDocuments } from '@/lib/evidence/verify-entries';
import { markErased, withdrawIn } from '@/lib/export/withdrawal';
import { finishRebuild } from '@/lib/ingest/rebuild';
import { erasedNameDocuments } from '@/lib/lineage/naming/former-ids';
import { aliasDocuments } from '@/lib/register/record/documents';
import { applyErasure, scrub } from './apply';
import { maskJson } from './mask';

// A backup brings back whatever was erased since. So what erasures did is also kept in a file beside the database.

/** A stored format: add to it, never change it. It holds what took the place of a text, and never the text. */
const journalSchema = z.object({
  format: z.literal('nachweis-erasures'),
  entries: z.array(z.object({ position: z.int(), leaf: z.string(), outline: z.string() })),
  history: z.array(z.object({ position: z.int(), digest: z.string(), body: z.string().nullable() })),
  commitCheckIds: z.array(z.string()),
  changes: z.array(z.object({ kind: z.string(), id: z.string(), body: z.unknown() })),
  exports: z.array(z.object({ id: z.string(), withdrawn: z.boolean(), subject: z.string().nullable() })),
});
export type Journal = z.infer<typeof journalSchema>;

export const journalFile = (): string => join(dataFolder(), 'erasures.json');

/** What the retention period took is left out: it takes that again by itself. */
async function journalOf(db: Reader): Promise<Journal> {
  const entries = await selectErasedEntries(db, SYSTEM.id);
  const erasures = await selectAuditEvents(db, { holding: ['{"action":"events.erase"'], without: SYSTEM.id });
  const done = erasures.reverse().map(({ bytes }) => parseAuditEvent(bytes));
  const exports = byId(await selectExports(db));
  return {
    format: 'nachweis-erasures',
    entries: entries.map(({ position, leaf, outline }) => ({
      position,
      leaf: leaf.toString('hex'),
      outline: outline.toString(),
    })),
    history: await selectErasedHistory(db),
    commitCheckIds: done.flatMap(({ detail }) => (detail?.checks ?? []) as string[]),
    changes: done
      .flatMap(({ changes }) => changes)
      .filter(({ kind }) => kind === erasedNameDocuments.kind || kind === aliasDocuments.kind),
    exports: (await withdrawalDocuments.all(db)).map(({ id, body }) => ({
      id,
      ...body,
      subject: exports.get(id)?.subject ?? null,
    })),
  };
}

/**
 * Brings the file up to date. It keeps what it has of entries that the log lost in a restore, since a later backup has
 * them, and takes the text of the erasure under way out of those.
 */
export async function keepJournal(store: Store, matcher: TextMatcher | null = null): Promise<void> {
  const held = await readJournal();
  const own = await store.snapshot(journalOf);
  const mask = (json: string): string => (matcher && maskJson(matcher, json)) ?? json;
  const kept = held && {
    ...held,
    entries: held.entries.map((entry) => ({ ...entry, outline: mask(entry.outline) })),
    history: held.history.map((row) => ({ ...row, body: row.body && mask(row.body) })),
  };
  const both = <Item>(part: (of: Journal) => Item[], keyOf: (item: Item) => unknown): Item[] =>
    uniqueBy([...(kept ? part(kept) : []), ...part(own)], keyOf);
  const journal: Journal = {
    format: own.format,
    entries: both(
      (of) => of.entries,
      ({ leaf }) => leaf,
    ),
    history: both(
      (of) => of.history,
      ({ position, digest }) => position + digest,
    ),
    commitCheckIds: both((of) => of.commitCheckIds, String),
    changes: both(
      (of) => of.changes,
      ({ kind, id }) => kind + id,
    ),
    exports: both(
      (of) => of.exports,
      ({ id }) => id,
    ),
  };
  if (journal.entries.length + journal.exports.length === 0) return;
  await mkdir(dataFolder(), { recursive: true, mode: 0o700 });
  await withDraft(journalFile(), async (draft) => {
    await writeFile(draft, JSON.stringify(journal), { flush: true });
    await rename(draft, journalFile());
  });
}

let keptAt: string | undefined | null = null;

/** Each server keeps a file of its own, whichever of them did the erasing. */
export async function followErasures(store: Store): Promise<void> {
  const last = await readValue(store, 'erased');
  if (last !== keptAt) await keepJournal(store);
  keptAt = last;
}

export async function readJournal(file: string = journalFile()): Promise<Journal | null> {
  if (file === journalFile() && !existsSync(file)) return null;
  const content = await readFile(file, 'utf8');
  try {
    return journalSchema.parse(JSON.parse(content));
  } catch {
    throw new Error(`${file} is no list of erasures that Nachweis wrote, or it is damaged.`);
  }
}

/** Does to a restored backup what it has missed, and returns the number of entries that this took. */
export async function replayErasures(store: Store, journal: Journal): Promise<number> {
  const count = await store.transaction(async (tx) => {
    // Another installation's log has other leaves.
    const held = indexBy(await selectEntries(tx, pluck(journal.entries, 'position')), (one) => one.position);
    const entries = journal.entries.filter(({ position, leaf, outline }) => {
      const entry = held.get(position);
      return entry?.leaf.toString('hex') === leaf && entry.erasure?.outline.toString() !== outline;
    });
    const rows = indexBy(await selectHistoryRows(tx, pluck(journal.history, 'position')), (row) => row.position);
    const history = journal.history.filter(({ position, digest }) => rows.get(position)?.digest === digest);
    const stored = byId(await selectExports(tx));
    const exports = journal.exports.filter(({ id }) => stored.has(id));
    if (entries.length > 0) {
      // Without the text, there is no telling which of the notes quote it.
      await forgetTexts(
        tx,
        () => true,
        (subject) => subject,
      );
      const { changes, commitCheckIds } = journal;
      await applyErasure(tx, COMMAND_LINE, 'restore', { entries, history, changes, commitCheckIds, renames: true });
    }
    const changes = await markErased(tx, idsOf(exports));
    if (changes.length > 0) await recordAct(tx, COMMAND_LINE, { action: 'export.unshare', changes });
    for (const { id, withdrawn, subject } of exports) {
      await updateExport(tx, id, { subject });
      if (withdrawn && stored.get(id)?.status !== 'withdrawn') await withdrawIn(tx, COMMAND_LINE, id);
    }
    return entries.length;
  });
  await finishRebuild(store);
  await scrub(store, 20);
  return count;
}
