import { z } from 'zod';
import { type Fields, needed, optional, PARAGRAPH, shapeOf, TEXT, type ValuesOf } from '../record/fields';

/** The organisation itself. An activity that names no legal entity is this one's. */
export const MAIN_ENTITY = 'main';

/** Art. 30(1)(a) and 30(2)(a). */
export const ENTITY_FIELDS = {
  name: needed(TEXT),
  address: optional(PARAGRAPH),
  email: optional(TEXT),
  phone: optional(TEXT),
  management: optional(TEXT),
  representative: optional(PARAGRAPH),
  dpoName: optional(TEXT),
  dpoContact: optional(PARAGRAPH),
} satisfies Fields;

export type EntityValues = ValuesOf<typeof ENTITY_FIELDS>;

export const entityValuesSchema = z.strictObject(shapeOf(ENTITY_FIELDS));

export const statedSchema = z.object({ by: z.string(), at: z.string() });
export const entitySchema = entityValuesSchema.extend({ id: z.string(), revision: z.int(), stated: statedSchema });

export type Entity = z.infer<typeof entitySchema>;
