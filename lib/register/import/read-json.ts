import { z } from 'zod';
import { HttpError, parseInput } from '@/lib/base/http-error';
import {
  addActivity,
  type Bundle,
  emptyBundle,
  idSchema,
  importedEntitySchema,
  importedEntrySchema,
  notOurs,
} from './bundle';

export const JSON_FORMAT = { format: 'nachweis-register', formatVersion: 1 } as const;

const headSchema = z.object({ format: z.literal(JSON_FORMAT.format), formatVersion: z.int() });
const bodySchema = z.object({
  entities: z.array(importedEntitySchema),
  catalogue: z.array(importedEntrySchema),
  activities: z.array(
    z.object({
      id: idSchema,
      editions: z.array(z.object({ ownerName: z.string().nullable(), record: z.unknown() })).min(1),
    }),
  ),
});

/** A JSON export. Each activity's newest text is the one that comes back. */
export function readJsonExport(text: string): Bundle {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw notOurs((error as Error).message);
  }
  const head = headSchema.safeParse(json);
  if (!head.success) throw new HttpError(400, 'refusal.import-foreign-json');
  if (head.data.formatVersion > JSON_FORMAT.formatVersion)
    throw new HttpError(400, 'refusal.import-newer', { version: head.data.formatVersion });
  const { activities, ...referenced } = parseInput(bodySchema, json);
  const bundle = { ...emptyBundle(), ...referenced } as Bundle;
  for (const [index, { id, editions }] of activities.entries()) {
    addActivity(bundle, {
      id,
      place: `activities.${index}`,
      owner: editions.at(-1)?.ownerName ?? null,
      record: editions.at(-1)?.record,
    });
  }
  return bundle;
}
