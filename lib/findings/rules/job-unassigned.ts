import { aboutJob } from '../conditions';
import type { Rule } from '../rule';

export const jobUnassigned: Rule<'job-unassigned'> = {
  id: 'job-unassigned',
  kind: 'gap',
  severity: 'low',
  survey: ({ jobs }) => jobs.filter((job) => job.placedBy === null).map(aboutJob),
  incident: ({ job }) => `unassigned ${job?.namespace}`,
};
