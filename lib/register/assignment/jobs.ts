import { z } from 'zod';
import { type AssignmentRow, selectAssignments } from '@/db/queries/assignments';
import { type JobRow, pageOfJobs, selectJobs } from '@/db/queries/jobs';
import type { NameFilter } from '@/db/queries/scope';
import type { Reader } from '@/db/store';
import { idsOf, indexBy } from '@/lib/base/collections';
import { keysetPage, type Page, type PageQuery } from '@/lib/base/page';
import { isoTime } from '@/lib/base/time';
import { sortByName } from '@/lib/lineage/datasets';
import { nameOf } from '@/lib/lineage/identity';
import { processingOf } from '@/lib/lineage/job-facts';
import { current } from '@/lib/lineage/stamp';
import { otherEnvironment } from '@/lib/openlineage/environment';
import { nameSchema } from '@/lib/openlineage/naming';
import { servesSeveral } from './precedence';

const optional = z.string().nullable();

export const jobSchema = nameSchema.extend({
  id: z.string(),
  activityId: optional,
  placedBy: z
    .enum(['person', 'facet', 'rule', 'parent', 'shared-run', 'models', 'children'])
    .nullable()
    .describe('Null while the job waits in the inbox'),
  placedVia: optional.describe('The id of the rule or the job that placed it'),
  outOfScope: z.boolean(),
  purpose: optional,
  legalBasis: optional,
  integration: optional,
  streaming: z.boolean(),
  declared: z.boolean(),
  parent: nameSchema.nullable(),
  root: nameSchema.nullable(),
  firstSeen: z.string(),
  lastSeen: z.string(),
});
export type PlacedJob = z.infer<typeof jobSchema>;

/** By a decision. A declared flow that was withdrawn is out of scope too, but processes nothing. */
export function isRuledOut({ outOfScope, placedBy }: PlacedJob): boolean {
  return outOfScope && placedBy !== 'facet';
}

async function describeJobs(db: Reader, rows: JobRow[], placed?: Map<string, AssignmentRow>): Promise<PlacedJob[]> {
  const assignments = placed ?? indexBy(await selectAssignments(db, idsOf(rows)), (one) => one.jobId);
  return rows.map(({ id, facts, firstSeen, lastSeen, ...row }) => {
    const { activityId = null, via = null, viaId = null } = assignments.get(id) ?? {};
    return {
      id,
      ...nameOf(row),
      activityId,
      placedBy: via,
      placedVia: viaId,
      outOfScope: via !== null && activityId === null && !servesSeveral({ activityId, via }),
      ...processingOf(facts),
      integration: current(facts.type)?.integration ?? null,
      declared: current(facts.declared) !== null,
      streaming: /^(streaming|service)$/i.test(current(facts.type)?.processingType ?? ''),
      parent: current(facts.parent)?.job ?? null,
      root: current(facts.parent)?.root ?? null,
      firstSeen: isoTime(firstSeen),
      lastSeen: isoTime(lastSeen),
    };
  });
}

export function listJobs(db: Reader, { limit, cursor, ...filter }: PageQuery & NameFilter): Promise<Page<PlacedJob>> {
  return keysetPage(
    limit,
    (rows) => pageOfJobs(db, { ...filter, environment: otherEnvironment(filter.environment) }, cursor, rows),
    (row) => row.id,
    (rows) => describeJobs(db, rows),
  );
}

/** The jobs under assignments that may be those of an earlier date. */
export async function jobsUnder(db: Reader, assignments: Map<string, AssignmentRow>): Promise<PlacedJob[]> {
  return sortByName(await describeJobs(db, await selectJobs(db, assignments.keys()), assignments));
}

/** The jobs with these ids, or all. */
export async function getJobs(db: Reader, ids?: Iterable<string>): Promise<PlacedJob[]> {
  return sortByName(await describeJobs(db, await selectJobs(db, ids)));
}
