import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { selectUser } from '@/db/queries/auth';
import type { Reader, Store } from '@/db/store';
import { required } from '@/lib/base/collections';
import { randomId } from '@/lib/base/digest';
import { found, HttpError } from '@/lib/base/http-error';
import { readSecret, writeSecret } from '@/lib/base/secrets';
import { isoTime } from '@/lib/base/time';
import { type Actor, recordAct } from '@/lib/evidence/audit-events';
import { collection } from '@/lib/evidence/documents';
import { SEVERITIES } from '@/lib/findings/severity';
import { LANGUAGES } from '@/lib/language/languages';

export const CHANNEL_TYPES = ['webhook', 'slack', 'email'] as const;
export const CADENCES = ['instant', 'daily', 'weekly'] as const;

const valuesSchema = z.strictObject({
  name: z.string().trim().min(1).max(200),
  type: z.enum(CHANNEL_TYPES),
  to: z
    .array(z.email())
    .max(50)
    .default([])
    .describe('For email. With none, each finding goes to its assignee, or else to its activity’s owner.'),
  cadence: z.enum(CADENCES).default('instant'),
  minSeverity: z.enum(SEVERITIES).default('low'),
  ownerId: z.string().nullable().default(null).describe('Only findings that this person owns or is assigned'),
  language: z.enum(LANGUAGES).default('en'),
});
export const channelInputSchema = valuesSchema.extend({
  url: z
    .url({ protocol: /^https?$/ })
    .nullish()
    .describe('For a webhook. It is kept as a secret. A user and password in it are sent as Basic authentication.'),
});
export const channelSchema = valuesSchema.extend({
  id: z.string(),
  host: z.string().nullable(),
  createdAt: z.string(),
});
export type Channel = z.infer<typeof channelSchema>;

export interface Hook {
  url: string;
  secret: string;
}

const channelDocuments = collection('channel', channelSchema);

export async function listChannels(db: Reader): Promise<Channel[]> {
  return (await channelDocuments.all(db)).map(({ body }) => body);
}

export async function hookOf(db: Reader, { id }: Channel): Promise<Hook> {
  return JSON.parse(required(await readSecret(db, id), 'the webhook’s address'));
}

/** A webhook's signing secret is returned this once. */
export function addChannel(
  store: Store,
  actor: Actor,
  { url, ...values }: z.infer<typeof channelInputSchema>,
): Promise<Channel & { key: string | null }> {
  if (values.type !== 'email' && !url) throw new HttpError(400, 'refusal.missing', { field: 'url' });
  const hook = values.type !== 'email' && url ? { url, secret: `whsec_${randomBytes(32).toString('base64')}` } : null;
  const channel = { ...values, id: randomId(), host: hook && new URL(hook.url).host, createdAt: isoTime(Date.now()) };
  return store.transaction(async (tx) => {
    if (values.ownerId && !(await selectUser(tx, 'id', values.ownerId)))
      throw new HttpError(400, 'refusal.reference', { field: 'ownerId' });
    if (hook) await writeSecret(tx, channel.id, JSON.stringify(hook));
    await recordAct(tx, actor, { action: 'channel.add', changes: [channelDocuments.change(channel.id, channel)] });
    return { ...channel, key: hook?.secret ?? null };
  });
}

export function removeChannel(store: Store, actor: Actor, id: string): Promise<Channel> {
  return store.transaction(async (tx) => {
    const { body } = found(await channelDocuments.get(tx, id), 'notFound.channel');
    await writeSecret(tx, id, undefined);
    await recordAct(tx, actor, { action: 'channel.remove', changes: [channelDocuments.change(id, null)] });
    return body;
  });
}
