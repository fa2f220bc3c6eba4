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
  remark: z.string().nullable(),
});
export type TrailEntry = z.infer<typeof trailEntrySchema>;

type Loose =
  | {
      name?: string;
      namespace?: string;
      key?: string;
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
            (index === 0 ? about?.name : null) ??
            null,
        ),
      };
    }),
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
