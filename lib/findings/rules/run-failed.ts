import type { Rule } from '../rule';

export const runFailed: Rule<'run-failed'> = {
  id: 'run-failed',
  kind: 'control',
  severity: 'medium',
  inspect: ({ job, facts }) => (facts.failedAt === undefined ? [] : [{ subject: { job }, at: facts.failedAt }]),
  headline: ({ job }) => ({ key: 'rule.run-failed.headline', values: { job: job.name } }),
};
