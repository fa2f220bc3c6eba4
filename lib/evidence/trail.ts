import { z } from 'zod';
import { type AuditRow, countAuditEvents, selectAuditEvents } from '@/db/queries/log';
import type { Reader } from '@/db/store';
import type { Page } from '@/lib/base/page';
import { keysetPage, numericCursor, pageQuerySchema } from '@/lib/base/page';
import { isoTime, momentMs, momentSchema } from '@/lib/base/time';
import { withoutSecretsIn } from '@/lib/openlineage/secrets';
import { actorSchema } from './audit-events';
import { parseAuditEvent } from './verify-entries';

export const trailQuerySchema = pageQuerySchema.extend({
  actorId: z.string().optional(),
  objectType: z.string().optional().describe('The part of an action before its dot, such as `activity`'),
  objectId: z.string().optional(),
  from: momentSchema.optional(),
  to: momentSchema.optional(),
});

export const trailEntrySchema = z.object({
  index: z.int(),
  at: z.string(),
  actor: actorSchema,
  action: z.string(),
  objects: z
    .array(z.object({ kind: z.string(), id: z.string(), name: z.string().nullable() }))
    .describe('The first twenty'),
  total: z.int().describe('How many objects there are in all'),
  remark: z.string().nullable(),
  facts: z.record(z.string(), z.union([z.string(), z.number()])).describe('Such as a decision’s status'),
});
export type TrailEntry = z.infer<typeof trailEntrySchema>;

type Loose =
  | {
      name?: string;
      namespace?: string;
      key?: string;
      commit?: string;
      record?: Loose;
      job?: Loose;
      reason?: string;
      remark?: string;
      text?: string;
      roles?: string[];
      id?: string;
    }
  | null
  | undefined;

const factsSchema = z.object({
  status: z.string().catch(''),
  verdict: z.string().catch(''),
  recipient: z.string().catch(''),
  version: z.int().catch(0),
  days: z.int().catch(0),
  rows: z.int().catch(0),
  events: z.array(z.unknown()).catch([]),
  outlines: z.record(z.string(), z.unknown()).catch({}),
});

/** What the entry's sentence needs besides who and what. */
function factsOf(action: string, told: unknown): TrailEntry['facts'] {
  const { status, verdict, recipient, version, days, rows, events, outlines } = factsSchema.parse(told ?? {});
  const byAction: Record<string, TrailEntry['facts']> = {
    'activity.approve': { version },
    'finding.decide': { status },
    'commit.check': { verdict },
    'export.share': { recipient },
    'events.erase': { count: events.length, entries: Object.keys(outlines).length - events.length },
    'events.retention': { days },
    'connector.read-again': { count: rows },
    'connector.discard': { count: rows },
  };
  return byAction[action] ?? {};
}

export function describeAuditEvent(db: Reader, { position, at, bytes }: AuditRow): TrailEntry {
  const { action, actor, changes, detail } = parseAuditEvent(bytes);
  const about = detail as Loose;
  const objects =
    changes.length > 0 || !about?.id ? changes : [{ kind: action.split('.')[0] ?? '', id: about.id, body: about }];
  const first = (changes[0]?.body as Loose) ?? about;
  return {
    index: position,
    at: isoTime(at),
    actor,
    action,
    objects: objects.slice(0, 20).map(({ kind, id, body }, index) => {
      const named = body as Loose;
      const namespace = (named?.job ?? named)?.namespace;
      if (namespace && db.visibility.hides(namespace)) return { kind, id, name: null };
      return {
        kind,
        id,
        name: withoutSecretsIn(
          (named?.record ?? named?.job ?? named)?.name ??
            (kind === 'tag-mapping' ? named?.key : null) ??
            (index === 0 ? (about?.name ?? about?.commit?.slice(0, 8)) : null) ??
            null,
        ),
      };
    }),
    total: objects.length,
    facts: factsOf(action, action === 'events.erase' ? about : first),
    remark: about?.reason ?? first?.reason ?? first?.remark ?? first?.text ?? first?.roles?.join(', ') ?? null,
  };
}

/** Who did what, newest first. */
export function listTrail(
  db: Reader,
  { limit, cursor, actorId, objectType, objectId, from, to }: z.infer<typeof trailQuerySchema>,
): Promise<Page<TrailEntry>> {
  const holding = [objectType && `{"action":"${objectType}.`, objectId && JSON.stringify(objectId)].filter(
    (text) => typeof text === 'string',
  );
  const filter = { actorId, holding, from: from ? Date.parse(from) : undefined, to: to ? momentMs(to) : undefined };
  return keysetPage(
    limit,
    async (most) => ({
      rows: await selectAuditEvents(db, filter, numericCursor(cursor), most),
      total: await countAuditEvents(db, filter),
    }),
    (row) => row.position,
    (rows) => rows.map((row) => describeAuditEvent(db, row)),
  );
}
