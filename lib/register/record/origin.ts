import { z } from 'zod';

const stated = { by: z.string(), at: z.string() };
const reported = {
  events: z.array(z.string()),
  amended: z.literal(true).optional().describe('A person typed part of the entry'),
};

export const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('evidenced'), ...reported }),
  z.object({ kind: z.literal('rule'), ...stated, ...reported }),
  z.object({ kind: z.literal('declared'), ...stated }),
]);
export type Origin = z.infer<typeof originSchema>;

/** Keyed by a detail's name, by an entry's key (then `#2` for a second entry with that key), or by a section's name for "none". */
export type Origins = Record<string, Origin>;
