import { z } from 'zod';
import { indexBy } from '@/lib/base/collections';
import { LEGAL_BASES, readLegalBasis } from '@/lib/openlineage/legal-basis';

const text = z.string().trim().min(1).max(1000);
const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const oneOrMore = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1).max(1000));

const reference = text.refine((given) => /^(.+?:\/\/[^/]*\/.+|[^/:]+\/.+)$/s.test(given), 'invalid.dataset');
const properties = z.record(z.string(), scalar).optional();

export const flowSchema = z
  .strictObject({
    name: text,
    from: oneOrMore(reference),
    to: oneOrMore(reference),
    columns: z
      .record(z.string(), oneOrMore(text))
      .optional()
      .describe('Target column: source columns. With several sources, write DATASET#COLUMN.'),
    purpose: text.nullish(),
    legalBasis: z.preprocess(
      (given) => (typeof given === 'string' ? readLegalBasis(given) : given),
      z.enum(LEGAL_BASES).nullish(),
    ),
    recipient: text.nullish(),
    properties,
  })
  .superRefine(({ from, columns = {} }, context) => {
    for (const [target, sources] of Object.entries(columns)) {
      const unclear = sources.find(
        (source) => from.length > 1 && !from.some((dataset) => source.startsWith(`${dataset}#`)),
      );
      const message = `say which source has "${unclear}", as DATASET#COLUMN`;
      if (unclear) context.addIssue({ code: 'custom', path: ['columns', target], message });
    }
  });
export type DeclaredFlow = z.infer<typeof flowSchema>;

const datasetSchema = z.strictObject({
  name: reference,
  type: text.optional(),
  columns: z.array(text).optional(),
  tags: z.record(z.string(), oneOrMore(scalar)).optional(),
  properties,
});
export type DeclaredDataset = z.infer<typeof datasetSchema>;

const systemSchema = z.strictObject({
  name: text,
  namespace: text,
  recipient: text.optional(),
  country: text.optional(),
});

const distinct = <T extends { name: string }>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z
    .array(item)
    .superRefine((items, context) => {
      const first = indexBy(items.toReversed(), ({ name }) => name);
      for (const [index, one] of items.entries())
        if (first.get(one.name) !== one)
          context.addIssue({ code: 'custom', path: [index, 'name'], message: 'this name is used twice' });
    })
    .default([]);

export const declarationsSchema = z.strictObject({
  scope: z
    .string()
    .regex(/^[\w.-]{1,100}$/)
    .default('default')
    .describe('A file governs its own scope alone. Give each file another.'),
  systems: distinct(systemSchema),
  datasets: distinct(datasetSchema),
  flows: distinct(flowSchema),
});
export type Declarations = z.infer<typeof declarationsSchema>;

/** A flow holds its datasets, so that a change to one changes the flow. */
export const declaredSchema = z.discriminatedUnion('kind', [
  z.object({ scope: z.string(), kind: z.literal('system'), value: systemSchema }),
  z.object({ scope: z.string(), kind: z.literal('dataset'), value: datasetSchema }),
  z.object({ scope: z.string(), kind: z.literal('flow'), value: flowSchema, datasets: z.array(datasetSchema) }),
]);
export type Declared = z.infer<typeof declaredSchema>;
