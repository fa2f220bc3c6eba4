import { z } from 'zod';
import type { DatasetRow } from '@/db/queries/datasets';
import { selectAllDatasets } from '@/db/queries/datasets';
import { selectEdges } from '@/db/queries/edges';
import type { Reader, Store } from '@/db/store';
import { byId, idsOf, isPresent, pluck, required, sortedSet } from '@/lib/base/collections';
import { patternSchema } from '@/lib/base/pattern';
import { PENDING } from '@/lib/findings/decisions/decisions';
import { findFindings } from '@/lib/findings/findings';
import type { Severity } from '@/lib/findings/severity';
import { SEVERITIES } from '@/lib/findings/severity';
import { translators } from '@/lib/language/translate';
import { resolveDatasets } from '@/lib/lineage/datasets';
import { ioSetsInForce } from '@/lib/lineage/graph/in-force';
import { undeclaredSources } from '@/lib/lineage/graph/published';
import { pathFrom, reach } from '@/lib/lineage/graph/reach';
import { jobIdOf, nameOf } from '@/lib/lineage/identity';
import { environmentSchema, otherEnvironment } from '@/lib/openlineage/environment';
import { namePattern } from '@/lib/openlineage/name-pattern';
import type { Name } from '@/lib/openlineage/naming';
import { canonicalName, fullName, nameSchema } from '@/lib/openlineage/naming';
import { getJobs, listJobs } from '@/lib/register/assignment/jobs';
import { loadCatalogue } from '@/lib/register/catalogues/context';
import { fromClaims, holdsNoPersonalData } from '@/lib/register/evidence/claims';
import { loadDatasetEvidence } from '@/lib/register/evidence/dataset-evidence';
import { valuesOf } from '@/lib/register/record/vocabularies';

/** "namespace/name" with `*`, or the two apart. */
const reference = z.union([
  patternSchema,
  z.strictObject({ namespace: patternSchema, name: patternSchema }).transform((name) => fullName(canonicalName(name))),
]);
const title = { name: z.string().optional() };

const KINDS_OF_ASSERTION = {
  onlySources: z.strictObject({ ...title, dataset: reference, onlySources: z.array(reference) }),
  edge: z.strictObject({ ...title, edge: z.strictObject({ from: reference, to: reference }) }),
  mustNotReach: z.strictObject({ ...title, category: z.string(), mustNotReach: reference }),
  noOpenFindingAbove: z.strictObject({ ...title, noOpenFindingAbove: z.enum(['none', ...SEVERITIES]) }),
  everyJobHasPurpose: z.strictObject({ ...title, everyJobHasPurpose: z.union([z.literal(true), reference]) }),
};
type Assertion = z.infer<(typeof KINDS_OF_ASSERTION)[keyof typeof KINDS_OF_ASSERTION]>;

/** Goes by the key that names the kind, so that an error is about that kind alone. */
const assertionSchema = z.looseObject({}).transform((given, context): Assertion => {
  const result = Object.entries(KINDS_OF_ASSERTION)
    .find(([key]) => key in given)?.[1]
    .safeParse(given);
  if (result?.success) return result.data;
  const { message = `expected one of ${Object.keys(KINDS_OF_ASSERTION).join(', ')}`, path = [] } =
    result?.error.issues[0] ?? {};
  context.addIssue({ code: 'custom', message, path });
  return z.NEVER;
});

export const assertionsSchema = z.strictObject({
  environment: environmentSchema.optional(),
  assertions: z.array(assertionSchema).min(1).max(1000),
});
const violationSchema = z.object({ problem: z.string(), path: z.array(nameSchema) });
type Violation = z.infer<typeof violationSchema>;
export const verdictsSchema = z.object({
  passed: z.boolean(),
  results: z.array(z.object({ name: z.string(), violations: z.array(violationSchema) })),
});
export type Verdicts = z.infer<typeof verdictsSchema>;

function nameFor(assertion: Assertion): string {
  if ('onlySources' in assertion) return `only listed sources feed ${assertion.dataset}`;
  if ('edge' in assertion) return `${assertion.edge.from} feeds ${assertion.edge.to}`;
  if ('category' in assertion) return `${assertion.category} does not reach ${assertion.mustNotReach}`;
  return 'noOpenFindingAbove' in assertion
    ? `no open finding above ${assertion.noOpenFindingAbove}`
    : 'every job has a purpose';
}

const problem = (text: string, path: Name[] = []): Violation => ({ problem: text, path });

/** Follows the category from where it is known to be, except into datasets tagged as holding no personal data. */
async function categoryReaching(
  db: Reader,
  rows: DatasetRow[],
  category: string,
  forbidden: string[],
): Promise<Violation[]> {
  const catalogue = await loadCatalogue(db);
  const datasets = await loadDatasetEvidence(db, new Set(pluck(rows, 'rootId')));
  const wanted = [category, catalogue.loose.resolve('data', category)];
  const holding = [...datasets.values()].filter((one) =>
    fromClaims(one, catalogue).some(({ section, entry }) =>
      wanted.includes(String(section === 'data' ? entry.category : entry.special)),
    ),
  );
  if (
    holding.length === 0 &&
    !catalogue.loose.find('data', category) &&
    !valuesOf('specialCategory').includes(category)
  )
    return [problem(`no such category: ${category}`)];
  const personal = (id: string): boolean => !holdsNoPersonalData(required(datasets.get(id), 'dataset'));
  const reached = await reach(db, idsOf(holding), 'downstream', { onward: async (ids) => ids.filter(personal) });
  const resolve = await resolveDatasets(db, reached.keys());
  const pathTo = (id: string): Name[] => pathFrom(reached, id).map(resolve).map(nameOf).reverse();
  return forbidden.filter((id) => reached.has(id) && personal(id)).map((id) => problem('it is reached', pathTo(id)));
}

export async function checkAssertions(
  store: Store,
  { environment: given, assertions }: z.infer<typeof assertionsSchema>,
): Promise<Verdicts> {
  const environment = otherEnvironment(given);
  const rows = await selectAllDatasets(store, environment);
  const matching = (pattern: string): string[] => sortedSet(rows.filter(namePattern(pattern)).map((row) => row.rootId));

  async function violationsOf(assertion: Assertion): Promise<Violation[]> {
    if ('onlySources' in assertion) {
      const ids = matching(assertion.dataset);
      const paths = (await Promise.all(ids.map((id) => undeclaredSources(store, id, assertion.onlySources)))).flat();
      return ids.length > 0
        ? paths.map((path) => problem('an unlisted source', path))
        : [problem(`no such dataset: ${assertion.dataset}`)];
    }
    if ('edge' in assertion) {
      const sources = new Set(matching(assertion.edge.from));
      const targets = matching(assertion.edge.to);
      const current = new Set((await ioSetsInForce(store, environment, undefined)).map(({ id }) => id));
      const edges = await selectEdges(store, { rootIds: targets, direction: 'upstream' }, 1_000_000);
      return edges.some(({ from, ioSet }) => sources.has(from) && current.has(ioSet.id))
        ? []
        : [problem('no job has this edge now')];
    }
    if ('category' in assertion)
      return categoryReaching(store, rows, assertion.category, matching(assertion.mustNotReach));
    if ('noOpenFindingAbove' in assertion) {
      const limit = SEVERITIES.indexOf(assertion.noOpenFindingAbove as Severity);
      const criteria = { status: PENDING, severity: SEVERITIES.slice(limit + 1) };
      const open = await findFindings(store, criteria, translators.en);
      return open.map(({ id, rule, severity, subject }) =>
        problem(`${severity}: ${rule} (finding ${id})`, [subject.job, subject.dataset].filter(isPresent)),
      );
    }
    const fits = namePattern(assertion.everyJobHasPurpose === true ? '*' : assertion.everyJobHasPurpose);
    const jobs = (await listJobs(store, { environment, limit: 1_000_000 })).items;
    // A job of another environment counts as placed where its namesake in production is.
    const production = byId(await getJobs(store));
    return jobs
      .filter((job) => fits(job) && !job.purpose && !production.get(jobIdOf({ ...job, environment: null }))?.placedBy)
      .map((job) => problem('a job with no purpose', [nameOf(job)]));
  }

  const results = [];
  for (const assertion of assertions)
    results.push({ name: assertion.name ?? nameFor(assertion), violations: await violationsOf(assertion) });
  return { passed: results.every(({ violations }) => violations.length === 0), results };
}
