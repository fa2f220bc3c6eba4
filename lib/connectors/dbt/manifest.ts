import { z } from 'zod';

const OLDEST_VERSION = 7;
const DEEPEST_META = 16;
const BUILT = /^(model|seed|snapshot)\./;
const NOT_A_MANIFEST = "expected dbt's manifest.json, which `dbt parse` writes to target/";

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const nestsWithin = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1)));

/** dbt writes null, an empty value or nothing for what is not set, by version. All three become absent. */
function ifSet<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  const isEmpty = (value: unknown): boolean =>
    value === null || value === '' || (typeof value === 'object' && Object.keys(value).length === 0);
  return z.preprocess((value) => (isEmpty(value) ? undefined : value), schema.optional());
}

const text = ifSet(z.string()).optional();
const texts = ifSet(z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.string())));
const meta = ifSet(
  z.record(z.string(), z.unknown()).refine((value) => nestsWithin(value, DEEPEST_META), {
    error: `expected meta that is nested at most ${DEEPEST_META} deep`,
  }),
).optional();

/** Newer versions of dbt hold these under `config`, older ones beside it, and some in both places. */
const labels = z.object({ meta, tags: texts.optional() });
const labelled = labels.extend({ config: labels.nullish() });
const owner = z.object({ name: text, email: texts.optional() });
const dependsOn = z.object({ nodes: texts.optional() }).nullish();
const named = z.string({ error: 'expected a name' }).min(1, 'expected a name');

const column = labelled.extend({ name: text, data_type: text, description: text });
const node = labels.extend({
  name: named,
  database: text,
  schema: text,
  alias: text,
  identifier: text,
  group: text,
  source_meta: meta,
  config: labels.extend({ materialized: text, group: text }).nullish(),
  columns: ifSet(z.record(z.string(), column)).optional(),
  depends_on: dependsOn,
});
const exposure = labelled.extend({ name: named, type: text, url: text, owner: owner.nullish(), depends_on: dependsOn });

/** Entries by their unique id. Those of no use are dropped unread, so that their shape cannot fail the whole. */
function enabled<T extends z.ZodType>(entry: T, ids = /^/): z.ZodType<Record<string, z.output<T>>> {
  const isOff = (value: unknown): boolean => isMap(value) && isMap(value.config) && value.config.enabled === false;
  return z.preprocess(
    (entries) =>
      isMap(entries)
        ? Object.fromEntries(Object.entries(entries).filter(([id, value]) => ids.test(id) && !isOff(value)))
        : (entries ?? {}),
    z.record(z.string(), entry),
  );
}

const versionOf = (url: string): number => Number(/\/manifest\/v(\d+)\b/.exec(url)?.[1]);

/** The part of a manifest that is used, in the manifest's own shape. Fusion's v20 has the fields of v12. */
export const manifestSchema = z.object(
  {
    metadata: z.object(
      {
        dbt_schema_version: z
          .string({ error: NOT_A_MANIFEST })
          .refine((url) => versionOf(url) > 0, { error: NOT_A_MANIFEST, abort: true })
          .refine((url) => versionOf(url) >= OLDEST_VERSION, { error: 'expected a manifest of dbt 1.3 or later' }),
        generated_at: z.iso.datetime({ offset: true, error: 'expected a time such as 2026-03-31T12:00:00Z' }),
        adapter_type: text,
        project_name: text,
      },
      { error: NOT_A_MANIFEST },
    ),
    nodes: enabled(node, BUILT),
    sources: enabled(node),
    exposures: enabled(exposure),
    groups: enabled(z.object({ name: named, owner: owner.nullish() })),
  },
  { error: NOT_A_MANIFEST },
);

export type Manifest = z.infer<typeof manifestSchema>;
/** A model, a seed, a snapshot or a source's table. */
export type DbtNode = z.infer<typeof node>;
export type Exposure = z.infer<typeof exposure>;
export type Labelled = z.infer<typeof labelled> & Pick<DbtNode, 'source_meta'>;
