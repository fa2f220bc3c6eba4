import { selector } from '../row-reader';
import { upserter } from '../row-writer';
import { assignments } from '../schema/register';
import type { Reader } from '../store';

export type AssignmentRow = typeof assignments.$inferSelect;

const assignmentsByJob = selector(assignments, assignments.jobId);
export const selectAssignmentsIn = selector(assignments, assignments.activityId);
export const putAssignments = upserter(
  assignments,
  [assignments.jobId],
  [assignments.activityId, assignments.via, assignments.viaId],
);

/** The assignments of these jobs, or of all. */
export function selectAssignments(db: Reader, jobIds?: Iterable<string>): Promise<AssignmentRow[]> {
  return jobIds ? assignmentsByJob(db, jobIds) : db.orm.select().from(assignments);
}
