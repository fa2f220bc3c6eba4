import { z } from 'zod';
import {
  addSourceNotes,
  addToSources,
  type SourceNoteRow,
  selectSourceNotes,
  selectSources,
} from '@/db/queries/sources';
import { countUnreadRows } from '@/db/queries/unread-rows';
import type { Reader, Transaction } from '@/db/store';
import { listKeys } from '@/lib/auth/keys';
import { listUsers } from '@/lib/auth/users';
import { byId, groupBy, sortedSet } from '@/lib/base/collections';
import { digest } from '@/lib/base/digest';
import { isoTime, isoTimeOrNull } from '@/lib/base/time';
import type { Message, Translator } from '@/lib/language/translate';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';

/** The sources that are neither a key nor a person. */
export const IMPORTED = 'import';
export const UNIDENTIFIED = 'unidentified';

export interface Arrival {
  sourceId: string;
  result: 'stored' | 'duplicate' | 'refused';
  messages: Message[];
  eventId: string | null;
}

const VALUE_LENGTH = 300;

export function shortened({ key, values = {} }: Message): Message {
  const cut = (value: string | number): string | number =>
    typeof value === 'string' ? value.slice(0, VALUE_LENGTH).toWellFormed() : value;
  return { key, values: Object.fromEntries(Object.entries(values).map(([name, value]) => [name, cut(value)])) };
}

export async function noteArrivals(tx: Transaction, arrivals: Arrival[], now: number): Promise<void> {
  await addToSources(
    tx,
    Array.from(
      groupBy(arrivals, (one) => one.sourceId),
      ([id, own]) => {
        const count = (result: Arrival['result']): number => own.filter((one) => one.result === result).length;
        const warned = own.filter((one) => one.result === 'stored' && one.messages.length > 0).length;
        return {
          id,
          stored: count('stored'),
          duplicates: count('duplicate'),
          refused: count('refused'),
          warned,
          lastSeen: now,
        };
      },
    ),
  );
  const notes = new Map<string, SourceNoteRow>();
  for (const { sourceId, result, messages, eventId } of arrivals) {
    for (const message of messages.map(shortened)) {
      const id = digest(message);
      const count = (notes.get(sourceId + id)?.count ?? 0) + 1;
      notes.set(sourceId + id, {
        sourceId,
        kind: result === 'refused' ? 'refusal' : 'warning',
        id,
        message,
        count,
        lastSeen: now,
        eventId,
      });
    }
  }
  if (notes.size > 0) await addSourceNotes(tx, [...notes.values()]);
}

const noteSchema = z.object({
  message: z.string(),
  count: z.int(),
  lastSeen: z.string(),
  eventId: z.string().nullable(),
});

export const sourceSchema = z.object({
  id: z.string(),
  name: z.string(),
  revoked: z.boolean(),
  stored: z.int(),
  duplicates: z.int(),
  warned: z.int(),
  refused: z.int(),
  unread: z.int().describe('Rows and messages that a connector could not read'),
  lastSeen: z.string().nullable(),
  warnings: z.array(noteSchema),
  refusals: z.array(noteSchema),
});
export type Source = z.infer<typeof sourceSchema>;

/** Everyone who has sent something, and the emitter keys that have not yet. */
export async function listSources(
  db: Reader,
  t: Translator,
  connectors: Map<string, { name: string }>,
): Promise<Source[]> {
  const keys = byId(await listKeys(db));
  const users = byId(await listUsers(db));
  const counts = byId(await selectSources(db));
  const notes = groupBy(await selectSourceNotes(db), (note) => note.sourceId + note.kind);
  const unread = byId(await countUnreadRows(db));
  const silent = sortedSet(
    [...keys.values()]
      .filter((key) => key.role === 'emitter' && !key.revokedAt && !counts.has(key.id))
      .map(({ id }) => id),
  );
  return [...new Set([...counts.keys(), ...unread.keys(), ...silent])].map((id) => {
    const { stored = 0, duplicates = 0, warned = 0, refused = 0, lastSeen } = counts.get(id) ?? {};
    const noted = (kind: SourceNoteRow['kind']): Source['warnings'] =>
      (notes.get(id + kind) ?? []).map(({ message, count, lastSeen, eventId }) => {
        const { key, values } = message;
        return {
          message: t.say({ key, values: withoutSecretsIn(values) }),
          count,
          lastSeen: isoTime(lastSeen),
          eventId,
        };
      });
    return {
      id,
      name:
        (keys.get(id) ?? users.get(id) ?? connectors.get(id))?.name ??
        t('sources.other', { id: id.split('-')[0] ?? '' }),
      revoked: Boolean(keys.get(id)?.revokedAt),
      stored,
      duplicates,
      warned,
      refused,
      unread: unread.get(id)?.unread ?? 0,
      lastSeen: isoTimeOrNull(lastSeen),
      warnings: noted('warning'),
      refusals: noted('refusal'),
    };
  });
}
