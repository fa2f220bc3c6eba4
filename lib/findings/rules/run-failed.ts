import type { Rule } from '../rule';

export const runFailed: Rule<'run-failed'> = {
  id: 'run-failed',
  kind: 'control',
  severity: 'medium',
  threshold: 1,
  onRun: ({ job, facts }) => (facts.failedAt === undefined ? [] : [{ subject: { job }, at: facts.failedAt }]),
  recoveredBy: ({ state }) => state === 'COMPLETE',
};
