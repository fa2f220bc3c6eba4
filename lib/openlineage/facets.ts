import { z } from 'zod';
import { isPresent } from '@/lib/base/collections';
import { oncePer } from '@/lib/base/memo';
import { canonicalRunId } from './naming';
import { filledText, optionalText, scalarText, text } from './text';

type ListOf = <T>(item: z.ZodType<T>) => z.ZodType<T[]>;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const strictList: ListOf = (item) => z.array(item);
const lenientList: ListOf = (item) =>
  z
    .unknown()
    .optional()
    .transform((items) => (Array.isArray(items) ? items.map((one) => item.safeParse(one).data).filter(isPresent) : []));

const name = z.object({ namespace: filledText, name: filledText });
const runReference = z.object({ run: z.object({ runId: filledText.transform(canonicalRunId) }), job: name });
const transformation = z.object({
  type: text.transform((type) => type.toUpperCase()),
  subtype: optionalText,
  masking: z
    .unknown()
    .optional()
    .transform((masking) => masking === true),
});

/** dbt-ol passes on an owner that was written as a name with an address. */
const contact = z
  .object({ name: optionalText, email: optionalText })
  .transform(({ name, email }) => email ?? name)
  .pipe(z.string());

export interface SchemaField {
  name: string;
  type: string | null;
  description: string | null;
  fields?: SchemaField[] | null;
}

/** The facets that Nachweis interprets. Every other facet is kept and shown as it came. */
// The facets' types are derived from this table, so it states no return type.
function facetSchemas(list: ListOf) {
  const byColumn = <T>(value: z.ZodType<T>): z.ZodType<[string, T][]> =>
    z.preprocess((columns) => (isObject(columns) ? Object.entries(columns) : columns), list(z.tuple([text, value])));
  // Zod cannot compile a schema that refers to itself, and the commonest facet would take twice as long.
  const nested = (raw: unknown, context: z.RefinementCtx): SchemaField[] | undefined => {
    const { data, error } =
      raw === undefined || raw === null ? { data: undefined, error: undefined } : fields.safeParse(raw);
    for (const { path, message } of error?.issues ?? []) context.addIssue({ code: 'custom', path, message });
    return data;
  };
  const fields: z.ZodType<SchemaField[]> = list(
    z.object({
      name: text,
      type: optionalText,
      description: optionalText,
      fields: z.unknown().optional().transform(nested),
    }),
  );
  const transformations = list(transformation).nullish();
  const inputField = name.extend({ field: text, transformations });
  const entity = z.object({
    type: optionalText,
    namespace: filledText.nullish(),
    name: filledText.nullish(),
    field: text.nullish(),
    transformations,
  });
  const sources = { inputs: list(entity).nullish(), fields: byColumn(z.object({ inputs: list(entity) })).nullish() };
  const outcome = {
    expected: scalarText.nullable().catch(null),
    actual: scalarText.nullish().catch(null),
    severity: optionalText,
  };
  const claim = z.boolean().nullish();

  return {
    processing: z.object({ purpose: text.pipe(z.string().trim().min(1)), legal_basis: optionalText }),
    tags: z.object({ tags: list(z.object({ key: filledText, value: scalarText, field: optionalText })) }),
    ownership: z.object({ owners: list(z.object({ name: z.union([filledText, contact]) })).nullish() }),
    airflow: z.object({
      dag: z
        .object({ tags: z.union([z.array(text), text]) })
        .nullable()
        .catch(null),
    }),
    jobType: z.object({ processingType: optionalText, integration: optionalText, jobType: optionalText }),
    sourceCodeLocation: z.object({ version: optionalText, repoUrl: optionalText, url: optionalText }),
    sql: z.object({ query: text }),
    parent: runReference.extend({ root: runReference.nullish().catch(null) }),
    errorMessage: z.object({ message: text }),
    provenance: z.object({
      descriptor_git_commit: optionalText,
      descriptor_path: optionalText,
      descriptor_sha256: optionalText,
      descriptor_git_commit_signed: claim,
      commit_signed: claim,
      signed: claim,
    }),
    test: z.object({ tests: list(z.object({ name: text, status: text, ...outcome })) }),
    dataQualityAssertions: z.object({
      assertions: list(z.object({ assertion: text, success: z.boolean(), column: optionalText, ...outcome })),
    }),
    schema: z.object({ fields }),
    datasetType: z.object({ datasetType: filledText }),
    lifecycleStateChange: z.object({ lifecycleStateChange: filledText, previousIdentifier: name.nullish() }),
    dbt_model: z.object({ config: z.object({ materialized: optionalText }).nullish() }),
    nachweis_declared: z.object({ by: filledText, recipient: optionalText, withdrawn: z.boolean().catch(false) }),
    nachweis_access: z.object({ user: filledText }),
    symlinks: z.object({ identifiers: list(name) }),
    columnLineage: z.object({
      fields: byColumn(z.object({ inputFields: list(inputField), transformationType: optionalText })),
      dataset: list(inputField).nullish(),
    }),
    datasetLineage: z.object(sources),
    jobLineage: z.object({ entries: strictList(entity.extend(sources)) }),
  };
}

const strict = facetSchemas(strictList);
const compiled = oncePer((schema: z.ZodType) => z.compile(schema));
const lenient = facetSchemas(lenientList);

export type FacetKind = keyof typeof strict;
export type Facet<Kind extends FacetKind> = z.infer<(typeof strict)[Kind]>;

/** `fault` says what is wrong with the facet. `value` is whatever could be read of it all the same. */
export function parseFacet<Kind extends FacetKind>(kind: Kind, raw: unknown): { value?: Facet<Kind>; fault?: string } {
  const result = compiled(strict[kind]).safeParse(raw);
  if (result.success) return { value: result.data as Facet<Kind> };
  const [issue] = result.error.issues;
  const salvaged = lenient[kind].safeParse(raw).data as Facet<Kind> | undefined;
  // An empty husk must not replace the good facet that came before it.
  const hollow =
    !salvaged || Object.values(salvaged).every((part) => !part || (Array.isArray(part) && part.length === 0));
  return {
    value: hollow ? undefined : salvaged,
    fault: [issue?.path.join('.'), issue?.message].filter(Boolean).join(': '),
  };
}
