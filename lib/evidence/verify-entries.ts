import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { DocumentRow } from '@/db/queries/documents';
import { selectDocumentsBetween } from '@/db/queries/documents';
import { selectEventsBetween } from '@/db/queries/events';
import { selectExportFile } from '@/db/queries/exports';
import type { ReadEntry } from '@/db/queries/log';
import { selectEntries } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import { groupBy, indexBy, pluck, required } from '@/lib/base/collections';
import { sha256 } from '@/lib/base/digest';
import { HttpError } from '@/lib/base/http-error';
import type { Arguments, MessageKey } from '@/lib/language/translate';
import type { LoggedAuditEvent } from './audit-events';
import { collection } from './documents';
import { eventId } from './event-id';
import { contentHash, leafHash } from './log';

const MOVED_WITHIN = 10_000;

export const fault = <Key extends MessageKey>(key: Key, ...values: Arguments<Key>): HttpError =>
  new HttpError(409, key, ...values);

export function parseAuditEvent(bytes: Buffer): LoggedAuditEvent {
  return JSON.parse(bytes.toString());
}

/** Holds an entry against its own leaf. A leaf names its position, so a moved entry can be told from a changed one. */
export function checkEntry(entry: ReadEntry): void {
  const { position: index, salt, bytes, erasure, leaf } = entry;
  const content = erasure?.content ?? (Buffer.isBuffer(bytes) && Buffer.isBuffer(salt) && contentHash(salt, bytes));
  if (!content || !Buffer.isBuffer(leaf)) throw fault('verify.changed', { index });
  if (leafHash(entry, content).equals(leaf)) return;
  for (let from = Math.max(0, index - MOVED_WITHIN); from < index + MOVED_WITHIN; from++) {
    if (leafHash({ ...entry, position: from }, content).equals(leaf)) throw fault('verify.moved', { index, from });
  }
  throw fault('verify.changed', { index });
}

/** An erasure counts only if a later audit event owns up to it, and to the outline that stands in the event's place. */
async function checkErasures(db: Reader, entries: ReadEntry[]): Promise<void> {
  for (const [position, erased] of groupBy(pluck(entries, 'erasure'), (one) => one.actPosition)) {
    const [entry] = await selectEntries(db, [position]);
    if (entry) checkEntry(entry);
    const act = entry?.kind === 'act' && entry.bytes ? parseAuditEvent(entry.bytes) : null;
    const outlines = act?.action === 'events.erase' ? (act.detail?.outlines as Record<number, string>) : {};
    const unowned = erased.find((one) => one.position >= position || outlines[one.position] !== sha256(one.outline));
    if (unowned) throw fault('verify.erased', { index: unowned.position });
  }
}

async function checkExportFile(db: Reader, id: string, logged: unknown, index: number): Promise<void> {
  const file = await selectExportFile(db, id);
  const holds = file ? sha256(file) === logged : (await withdrawalDocuments.get(db, id))?.body.withdrawn;
  if (!holds) throw fault('verify.document', { kind: 'export', id, index });
}

/** By export. One that has this holds erased text, or its file is gone. */
export const withdrawalDocuments = collection('export-withdrawal', z.object({ withdrawn: z.boolean() }));

/** The documents that the app reads must be exactly those that the audit events wrote. */
async function checkDocuments(db: Reader, entries: ReadEntry[], after: number, through: number): Promise<void> {
  const keyOf = ({ position, kind, id }: Pick<DocumentRow, 'position' | 'kind' | 'id'>): string =>
    `${position} ${kind} ${id}`;
  const stored = indexBy(await selectDocumentsBetween(db, after, through), keyOf);
  for (const { position, at, bytes } of entries.filter(({ kind }) => kind === 'act')) {
    const { action, actor, changes, detail } = parseAuditEvent(required(bytes, 'an act’s content'));
    for (const { kind, id, revision, body } of changes) {
      const logged = {
        kind,
        id,
        revision,
        position,
        at,
        action,
        actorId: actor.id,
        actorName: actor.name,
        body: JSON.stringify(body),
        misflagged: 0,
      };
      if (!isDeepStrictEqual({ ...stored.get(keyOf(logged)) }, logged))
        throw fault('verify.document', { kind, id, index: position });
      stored.delete(keyOf(logged));
    }
    if (action === 'export.ready') await checkExportFile(db, String(detail?.id), detail?.sha256, position);
  }
  for (const { kind, id, position } of stored.values()) throw fault('verify.document', { kind, id, index: position });
}

async function checkEventIndex(db: Reader, entries: ReadEntry[], after: number, through: number): Promise<void> {
  const listed = indexBy(await selectEventsBetween(db, after, through), (row) => row.position);
  for (const { position, source, bytes } of entries.filter(({ kind }) => kind === 'event')) {
    const row = listed.get(position);
    const environment = source.split('@')[1] ?? null;
    if (!row || row.environment !== environment || (bytes && row.id !== eventId(bytes, environment)))
      throw fault('verify.unlisted', { index: position });
    listed.delete(position);
  }
  for (const index of listed.keys()) throw fault('verify.removed', { index });
}

/** Holds the tables that rest on the log against the entries in a range of positions. */
export async function checkDependents(db: Reader, entries: ReadEntry[], after: number, through: number): Promise<void> {
  await checkErasures(db, entries);
  await checkEventIndex(db, entries, after, through);
  await checkDocuments(db, entries, after, through);
}
