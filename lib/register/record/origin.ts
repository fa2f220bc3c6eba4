import { z } from 'zod';

const stated = { by: z.string(), at: z.string() };
const events = z.array(z.string());

export const originSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('evidenced'), events }),
  z.object({ kind: z.literal('rule'), ...stated, events }),
  z.object({ kind: z.literal('declared'), ...stated }),
]);
export type Origin = z.infer<typeof originSchema>;

/** Keyed by a detail's name, by an entry's key, or by a section's name where the answer is "none". */
export type Origins = Record<string, Origin>;
